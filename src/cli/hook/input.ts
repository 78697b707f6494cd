import { readSync } from 'node:fs';
import { parseStrictJson } from '../../core/formats/reading.ts';

interface PipeBinding {
  Pipe: new (type: 0) => { open(descriptor: number): void };
}

const FIRST_READ_BYTES = 1 << 16;

/** One read nearly always brings the whole call. The rest is streamed. Neither blocks, so the deadline can pass meanwhile. */
export async function readInput(): Promise<string> {
  const first = whatHasArrived();
  if (parseStrictJson(first.toString()) !== undefined) return first.toString();
  const chunks = [first];
  for await (const chunk of process.stdin) chunks.push(chunk as Buffer);
  return Buffer.concat(chunks).toString();
}

function whatHasArrived(): Buffer {
  const buffer = Buffer.allocUnsafe(FIRST_READ_BYTES);
  if (process.platform === 'win32') return buffer.subarray(0, 0);
  try {
    // This is how the stream makes the descriptor non-blocking. `fs.read` would not do: a process cannot exit under it.
    const { Pipe } = (process as unknown as { binding(name: string): PipeBinding }).binding('pipe_wrap');
    new Pipe(0).open(0);
    return buffer.subarray(0, readSync(0, buffer));
  } catch {
    // Nothing is there yet. The stream waits for it, and reports a real fault.
    return buffer.subarray(0, 0);
  }
}
