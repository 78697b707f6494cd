import type { Action } from '../../core/enforcement/action.ts';
import { assess } from '../../core/enforcement/assess.ts';

const COMMANDS = [
  `cd src && git log -3 | grep -n "a $B" | sed 's/a/b/' > out.txt 2>&1; npm test`,
  'rm -rf dist; git reset --hard; kubectl delete pod a',
];

/** V8 keeps only the functions that have run. This runs the usual ones, on a project that does not exist. */
export function rehearse(): void {
  const places = { project: '/app', cwd: '/app', userHome: '/home', privateStore: '/home/.rstack' };
  const context = { ...places, readFile: () => undefined, realPath: (path: string) => path };
  const actions: Action[] = [
    { kind: 'write', paths: ['a.ts'], content: '' },
    ...COMMANDS.map((command): Action => ({ kind: 'shell', shell: 'bash', command })),
  ];
  for (const action of actions) assess(action, context);
}
