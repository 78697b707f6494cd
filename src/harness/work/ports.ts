import type { ChangeSize, FileChange, IgnoredPath, ReadOnlyResult } from '../../core/checks/work.ts';
import type { RepositoryHead } from '../../core/formats/work.schema.ts';
import type { Move } from '../../core/run/branching.ts';

/** The project's files over time. A snapshot's id is a git tree id in the private store. */
export interface WorkTree extends Snapshots, History {
  /** Runs a command that must not change the project: in a sandbox where the system allows, else between snapshots. */
  runReadOnly(request: ReadOnlyRequest): Promise<ReadOnlyResult>;
  /** The latest moves of the user's HEAD, newest first. It starts git, so it is only for when the branch has changed. */
  recentMoves(): Move[];
  /** The files that git ignores and that were written after `time`, among those that `wanted` accepts. A folder ends with a slash. */
  ignoredSince(time: string, wanted: (path: string) => boolean): Promise<string[]>;
}

export interface Snapshots {
  /**
   * Records the project's files as they are now, and returns the snapshot's id. A file stays in view once it has been
   * seen, so that ignoring it hides nothing, until a snapshot is taken `afresh`.
   */
  snapshot(options?: { afresh?: boolean }): Promise<string>;
  /** Whether the files are as they were in the snapshot that was just taken. */
  isStill(tree: string): Promise<boolean>;
  /** False once the private store is lost, or the snapshot is pruned. */
  has(tree: string): boolean;
  /** At most once a week, removes the snapshots that were last taken 90 days ago and are not `needed`. */
  prune(needed: () => Promise<string[]>): Promise<void>;
  list(tree: string): Promise<string[]>;
  /** Exact bytes by path. A file that the snapshot lacks, or that was too large to keep, is left out. */
  read(tree: string, paths: readonly string[]): Promise<Map<string, Uint8Array>>;
  changes(from: string, to: string): Promise<FileChange[]>;
  sizes(from: string, to: string): Promise<ChangeSize[]>;
  /** A unified diff. */
  patch(from: string, to: string, paths?: readonly string[]): Promise<string>;
  /** What git ignores. A folder is one entry, and ends with a slash. */
  ignoredPaths(): Promise<string[]>;
  /** The same, each with its rule. */
  ignored(): Promise<IgnoredPath[]>;
  /** A snapshot like `onto`, with `paths` as they are in `from`. */
  graft(onto: string, from: string, paths: readonly string[]): Promise<string>;
  /** A snapshot like `onto`, with the change `from` → `to` merged in. Conflicting files stay as they were. */
  merge(onto: string, from: string, to: string): Promise<{ tree: string; conflicts: string[] }>;
  /** Makes the change `from` → `to` to the real files. If one of them is no longer as in `from`, changes none. */
  restore(from: string, to: string): Promise<{ conflicts: string[] }>;
}

/** The user's own repository, which is read and never written. */
export interface History {
  /** `HEAD` when it is detached, and undefined without a repository. */
  branch(): string | undefined;
  /** @param earlier Spares reading the reflog, if that has not changed since. */
  head(earlier?: RepositoryHead): Promise<RepositoryHead | undefined>;
  /** `base` with what pulls or a branch switch brought since `head`. Commits made here meanwhile are not included. */
  advance(base: string, head: RepositoryHead, now: string): Promise<string>;
  /** The snapshot `now` with its files put back as `commit` has them. Undefined if there is no such commit. */
  rewind(now: string, commit: string): Promise<string | undefined>;
}

export interface CommandRequest {
  command: string;
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface ReadOnlyRequest extends CommandRequest {
  /** The reason, if a person or the settings chose to do without the sandbox. */
  unconfinedBecause?: string;
  network?: boolean;
  /** Shows the command this earlier snapshot. Only a sandbox can: without one, it does not run and ends `cancelled`. */
  asOf?: string;
}
