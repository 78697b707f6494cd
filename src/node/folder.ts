import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Folder } from '../harness/ports.ts';

export function openFolder(root: string): Folder {
  const size = (path: string) => unlessAbsent(() => statSync(join(root, path), { throwIfNoEntry: false })?.size);
  return {
    root,
    size,
    // Asking first is quicker than the exception, and most optional files are absent.
    read: (path) => (size(path) === undefined ? undefined : unlessAbsent(() => readFileSync(join(root, path)))),
    list: (folder) => unlessAbsent(() => readdirSync(join(root, folder))) ?? [],
    readRange(path, offset, length) {
      const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, (size(path) ?? 0) - offset)));
      if (!buffer.length) return buffer;
      const file = openSync(join(root, path), 'r');
      try {
        return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, offset));
      } finally {
        closeSync(file);
      }
    },
  };
}

/** Differs once the file has been written again. Undefined for what is no file. */
export function stampOf(file: string): string | undefined {
  const stats = unlessAbsent(() => statSync(file, { throwIfNoEntry: false }));
  return stats?.isFile() ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : undefined;
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Undefined when the path does not exist. Any other fault is thrown. */
export function unlessAbsent<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}
