import { closeSync, openSync, readdirSync, readFileSync, readSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import type { Folder } from '../harness/ports.ts';

/** Two changes within one tick of a file system's clock get the same time. Some count in seconds, or in twos. */
const CLOCK_TICK_MS = { fine: 20, coarse: 2000 };

export function openFolder(root: string): Folder {
  const size = (path: string) => unlessAbsent(() => statSync(join(root, path), { throwIfNoEntry: false })?.size);
  return {
    root,
    size,
    // Asking first is quicker than the exception, and most optional files are absent.
    read: (path) => (size(path) === undefined ? undefined : unlessAbsent(() => readFileSync(join(root, path)))),
    list: (folder) => (size(folder) === undefined ? [] : (unlessAbsent(() => readdirSync(join(root, folder))) ?? [])),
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
  return stats?.isFile() ? stampFrom(stats) : undefined;
}

/** The same for any path, there or not. Undefined while it is so new that the next change might not show. */
export function settledStampOf(path: string): string | undefined {
  const stats = unlessAbsent(() => statSync(path, { throwIfNoEntry: false }));
  return stats ? settledStampFrom(stats) : 'absent';
}

export function settledStampFrom(stats: Stats): string | undefined {
  const tick = stats.ctimeMs % 1000 ? CLOCK_TICK_MS.fine : CLOCK_TICK_MS.coarse;
  return Date.now() - stats.ctimeMs > tick ? stampFrom(stats) : undefined;
}

/** No program can set the change time back, as it can the modification time. */
function stampFrom({ ino, size, ctimeMs }: Stats): string {
  return `${ino}:${size}:${ctimeMs}`;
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
