// `rstack guard --host`. Node's own streams take longer to load than the guard takes to run, so it uses descriptors.
import { writeSync } from 'node:fs';
import { hookHostNamed, HOOK_HOST_IDS } from '../../core/enforcement/hosts.ts';
import { answerHook } from './hook.ts';
import { readInput } from './input.ts';
import type { HookReply } from './replies.ts';

export { rehearse } from './rehearse.ts';

export async function runHook(args: string[]): Promise<number> {
  const words = args.flatMap((arg) => /^(--\w+)=(.*)$/s.exec(arg)?.slice(1) ?? arg);
  const option = (name: string) => (words.includes(name) ? words[words.indexOf(name) + 1] : undefined);
  const host = option('--host') ?? '';
  const dialect = host === 'generic' ? host : hookHostNamed(host);
  const { exitCode, stdout, stderr }: HookReply = dialect
    ? await answerHook({
        dialect,
        input: readInput(),
        afterCall: words.includes('--result'),
        project: option('--project'),
        cwd: process.cwd(),
        env: process.env,
      })
    : { exitCode: 2, stderr: `rstack: --host must be one of ${HOOK_HOST_IDS.join(', ')}, generic.\n` };
  if (stdout) writeSync(1, stdout);
  if (stderr) writeSync(2, stderr);
  return exitCode;
}
