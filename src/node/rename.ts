import fs from 'node:fs';
import { errorCode } from './folder.ts';

const PAUSES_MS = [5, 10, 25, 50, 100, 250, 500, 1000];

/** Windows refuses to replace a file while another program has it open, as a reader or a virus scanner briefly does. */
export function renameOver(from: string, to: string, isWindows = process.platform === 'win32'): void {
  for (const pause of isWindows ? PAUSES_MS : []) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      if (!['EPERM', 'EACCES', 'EBUSY'].includes(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  fs.renameSync(from, to);
}
