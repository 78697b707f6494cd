import type { Dialect, HookHost } from '../../core/enforcement/hosts.ts';
import type { ClassifyContext } from '../../core/guard/classification.ts';
import type { RunEvent } from '../../core/report/event.ts';
import type { Folder, Ports, Store } from '../ports.ts';

/** What the gate needs for nearly every call. The hook opens no more until it must. */
export type GatePorts = Pick<Ports, 'project' | 'guard' | 'now' | 'newId' | 'env' | 'version'> & {
  store: Pick<Store, 'state' | 'vault'>;
};

export interface GuardPorts {
  /** @param project The project's folder, or that of one of its linked worktrees. */
  classifyContext(project: string, cwd: string): ClassifyContext;
  allPorts(): Promise<Ports>;
  /** Appends one record to a ledger, with no lock: every tool call of every agent waits for it. */
  log(folder: Folder, ledger: string, record: object): void;
  /** Replaces a file in the vault, with no lock and no sync. */
  keep(path: string, content: string): void;
  forget(path: string): void;
  /** Differs after any change to the file. Undefined while it is so new that the next change might not show. */
  stampOf(file: string): string | undefined;
  /** As the work tree's, without opening that. */
  branch(): string | undefined;
  /** A transaction is under way, or was interrupted. */
  isCommitting(): boolean;
  /** Tells the webhooks of a request that no transaction raised. */
  announce(runId: string | undefined, events: RunEvent[]): Promise<void>;
  /** A project file's bytes. Undefined unless it is a regular file within the limit: a pipe could wait for ever. */
  readPlainFile(path: string, mostBytes: number): Uint8Array | undefined;
  /** Restores a project file that no snapshot holds. Undefined removes it. */
  putBack(path: string, bytes: Uint8Array | undefined): void;
  removeHooks(host: HookHost): Promise<void>;
  /** Takes RStack's tools and instructions out of these hosts' files. */
  disconnect(hosts: readonly Dialect[]): Promise<void>;
}
