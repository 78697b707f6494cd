import type { Action, Classification, ClassifyContext } from './classification.ts';
import { Findings } from './classifier/findings.ts';
import { patchedFiles } from './classifier/patch.ts';
import { resolvePath } from './classifier/paths.ts';
import { RUNNER } from './classifier/walk.ts';

/** About as many words as one action may hold. Beyond it, the action counts as unreadable. */
const MAX_STEPS = 10_000;

/** Says whether an action is destructive, and what it writes. Nothing is run. */
export function classify(action: Action, context: ClassifyContext): Classification {
  const findings = new Findings(context);
  const cwd = resolvePath('/', context.cwd);
  if ('command' in action) {
    const start = { cwd, variables: new Map<string, string>(), depth: 0, saved: false, elsewhere: false };
    RUNNER.script(action.shell, action.command, {
      ...start,
      shell: action.shell,
      findings,
      budget: { steps: MAX_STEPS },
    });
  } else if ('readPath' in action) {
    findings.touch(findings.locate(cwd, action.readPath), `Reading ${action.readPath}`);
  } else {
    const files = 'patch' in action ? patchedFiles(action.patch) : [{ path: action.writePath, removes: false }];
    if (!files.length) findings.add('unreadable', 'A patch that names no file');
    for (const { path, removes } of files) {
      findings.write(findings.locate(cwd, path), `${removes ? 'Deleting' : 'Writing'} ${path}`, { removes });
    }
  }
  return findings.conclude();
}
