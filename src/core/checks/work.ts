export interface FileChange {
  path: string;
  change: 'added' | 'modified' | 'deleted';
}

/** How much of a file changed. A renamed file is one entry, under its new path. */
export interface ChangeSize {
  path: string;
  renamedFrom?: string;
  added: number;
  removed: number;
}

/** A changed file with its text. A side that does not exist is empty. */
export interface ChangedFile extends FileChange {
  renamedFrom?: string;
  before: string;
  after: string;
  /** Why `after` is not all that the file holds. For a binary file it is the runs of printable characters. */
  opaque?: 'binary' | 'archive' | 'large';
}

/** A path that git ignores, and the line that makes it so. */
export interface IgnoredPath {
  path: string;
  rulesFile: string;
  line: number;
}

export interface CommandResult {
  command: string;
  ended: 'exit' | 'timeout' | 'cancelled';
  exitCode: number | null;
  /** Standard output and error as they interleaved, with the middle cut out when it is long. */
  output: string;
  truncated: boolean;
  /** A truncated output with nothing cut out, unless it is too long even for that. It is for parsing, and never stored. */
  whole?: string;
  durationMs: number;
}

export interface ReadOnlyResult extends CommandResult {
  /** `sandbox`: its writes were thrown away. `compared`: it ran unconfined, between two snapshots. */
  isolation: 'sandbox' | 'compared';
  /** Why there was no sandbox. */
  unconfinedBecause?: string;
  /** What changed in the project while it ran unconfined. */
  wrote: FileChange[];
  /** The JUnit XML files that it wrote. */
  reports: string[];
}
