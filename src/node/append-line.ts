import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';

const NEWLINE = 0x0a;

/** One write, so that lines from other processes cannot fall inside it. It never joins a torn line. */
export function appendLine(path: string, line: string, newMode = 0o666): void {
  const file = openSync(path, 'a+', newMode);
  try {
    const last = Buffer.alloc(1, NEWLINE);
    readSync(file, last, 0, 1, Math.max(0, fstatSync(file).size - 1));
    writeSync(file, `${last[0] === NEWLINE ? '' : '\n'}${line}\n`);
  } finally {
    closeSync(file);
  }
}
