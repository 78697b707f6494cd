// `rstack guard --host`. Node's own streams take longer to load than the guard takes to run, so it uses descriptors.
import { readSync, writeSync } from 'node:fs';
import { hookHostNamed, HOOK_HOST_IDS } from '../../core/enforcement/hosts.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import { errorCode } from '../../node/folder.ts';
import { answerHook } from './hook.ts';
import type { HookReply } from './replies.ts';

export { rehearse } from './rehearse.ts';

const FIRST_READ_BYTES = 1 << 16;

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

/** One read nearly always brings the whole call. The rest is streamed, so that the deadline can pass meanwhile. */
async function readInput(): Promise<string> {
  const first = firstRead();
  if (parseStrictJson(first.toString()) !== undefined) return first.toString();
  const chunks = [first];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  return Buffer.concat(chunks).toString();
}

function firstRead(): Buffer {
  const buffer = Buffer.allocUnsafe(FIRST_READ_BYTES);
  try {
    return buffer.subarray(0, readSync(0, buffer));
  } catch (error) {
    if (errorCode(error) !== 'EAGAIN') throw error;
    return Buffer.alloc(0);
  }
}
