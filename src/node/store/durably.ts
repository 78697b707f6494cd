import fs from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

export interface Batch {
  write(path: string, content: string | Uint8Array, flag: 'w' | 'a'): void;
  /** Makes renames in a folder survive a power cut. */
  syncFolder(path: string): void;
}

/**
 * Resolves when all that `work` wrote is on the disk. The files are synced side by side, which lets the file system
 * commit them together, several times faster than one by one.
 */
export async function durably<T>(work: (batch: Batch) => T): Promise<T> {
  const files: number[] = [];
  const open = (path: string, flag: string) => {
    const file = fs.openSync(path, flag);
    files.push(file);
    return file;
  };
  try {
    const result = work({
      write(path, content, flag) {
        fs.mkdirSync(dirname(path), { recursive: true });
        fs.writeFileSync(open(path, flag), content);
      },
      syncFolder(path) {
        // Windows cannot open a folder, and journals renames itself.
        if (process.platform !== 'win32') open(path, 'r');
      },
    });
    const syncs = files.map((file) => promisify(fs.fsync)(file));
    // No file may be closed while its sync is under way, even after another has failed.
    await Promise.allSettled(syncs);
    await Promise.all(syncs);
    return result;
  } finally {
    for (const file of files) fs.closeSync(file);
  }
}
