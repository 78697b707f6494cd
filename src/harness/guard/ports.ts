import type { HookHost } from '../../core/enforcement/hosts.ts';
import type { ClassifyContext } from '../../core/guard/classification.ts';

export interface GuardPorts {
  /** @param project The project's folder, or that of one of its linked worktrees. */
  classifyContext(project: string, cwd: string): ClassifyContext;
  /** Appends one record to a ledger in the state folder, with no lock: every tool call of every agent waits for it. */
  log(ledger: string, record: object): void;
  /** A project file's bytes. Undefined unless it is a regular file within the limit: a pipe could wait for ever. */
  readPlainFile(path: string, mostBytes: number): Uint8Array | undefined;
  /** Restores a project file that no snapshot holds. Undefined removes it. */
  putBack(path: string, bytes: Uint8Array | undefined): void;
  removeHooks(host: HookHost): Promise<void>;
}
