import type { FileChange } from '../../core/checks/check.ts';

export interface WorkTree {
  /** Records the project's files as they are now, and returns the snapshot's id. */
  snapshot(): Promise<string>;
  changes(from: string, to: string): Promise<FileChange[]>;
}

export interface CommandRequest {
  command: string;
  timeoutMs: number;
  signal?: AbortSignal;
}
