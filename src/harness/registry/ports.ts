import type { Folder } from '../ports.ts';

/** Folders that lie outside any one project's transactions: a user's agents, and memory that outlives a clone. */
export interface Disk {
  userHome: string;
  /** The user's private store. */
  privateHome: string;
  open(root: string): DiskFolder;
}

export interface DiskFolder extends Folder {
  /** Changes whenever the file does. Undefined for anything but a regular file. */
  stamp(path: string): string | undefined;
  /** Whether the path, with its links followed, stays inside this folder. */
  holds(path: string): boolean;
  /** Adds one JSON line. Only the user can read a file or folder that it makes. */
  append(path: string, record: object): void;
  /** Replaces a file whole. For caches: it is not flushed. */
  replace(path: string, content: string | Uint8Array): void;
}
