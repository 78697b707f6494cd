import { createInterface } from 'node:readline';
import { explainLineFormat } from '#formats';
import type { Action } from '../../core/enforcement/action.ts';
import { assess } from '../../core/enforcement/assess.ts';
import { HOOK_HOST_IDS } from '../../core/enforcement/hosts.ts';
import { describeMismatches } from '../../core/formats/format.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import { print, UsageError, type Command } from '../command.ts';

const SHELLS = {
  bash: 'bash',
  sh: 'bash',
  zsh: 'bash',
  powershell: 'powershell',
  pwsh: 'powershell',
  cmd: 'cmd',
} as const;

/** With `--host`, bin.ts runs the hook and never gets here. */
export const guard: Command = {
  usage: `guard --host <${HOOK_HOST_IDS.join('|')}|generic> [--result] | guard --explain`,
  summary:
    'Judge a tool call, as the hook of an agent host. With --explain, classify JSON lines of {shell, command} or {write_path}, and run nothing',
  options: { explain: { type: 'boolean' }, host: { type: 'string' } },
  async run({ ports, options }) {
    if (!options.explain) throw new UsageError(`Usage: rstack ${guard.usage}`);
    const { root } = ports.project;
    const context = ports.guard.classifyContext(root, options.project ? root : process.cwd());
    let exitCode = 0;
    for await (const line of createInterface({ input: process.stdin })) {
      if (!line.trim()) continue;
      const action = actionOn(line);
      if (typeof action === 'string') exitCode = 2;
      const { destructive, category, reason } =
        typeof action === 'string' ? { destructive: true, category: null, reason: action } : assess(action, context);
      print(JSON.stringify({ destructive, category, reason }));
    }
    return exitCode;
  },
};

/** A bad line gets its own answer, so that answers stay in step with lines. */
function actionOn(line: string): Action | string {
  const given = parseStrictJson(line);
  if (!explainLineFormat.validate(given)) return `Bad line: ${describeMismatches(explainLineFormat)}.`;
  const { shell = 'bash', command, write_path } = given;
  if (command !== undefined) return { kind: 'shell', shell: SHELLS[shell], command };
  return write_path ? { kind: 'write', paths: [write_path], content: '' } : 'Bad line: give command or write_path.';
}
