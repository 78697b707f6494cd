export type Category =
  | 'git-force'
  | 'broad-delete'
  | 'perm-destroy'
  | 'publish'
  | 'deploy'
  | 'db-destroy'
  | 'remote-exec'
  | 'secret-write'
  | 'interpreter-exec'
  | 'protected-config-write';

export type Shell = 'bash' | 'powershell' | 'cmd';

/** A patch is a unified diff or the "*** Begin Patch" form. */
export type Action =
  { shell: Shell; command: string } | { writePath: string } | { readPath: string } | { patch: string };

/** All that the classifier knows of the machine. Paths are absolute, with either kind of slash. */
export interface ClassifyContext {
  project: string;
  cwd: string;
  userHome: string;
  privateStore: string;
  /** A regular file's text, for package scripts, SQL and patches. Undefined if it is missing or too large. */
  readFile: (path: string) => string | undefined;
  /** The path with its symbolic links followed, as far as it exists. */
  realPath: (path: string) => string;
}

/** What no approval can allow an agent. */
export type Forbidden = 'self-approval' | 'private-store';

export interface Classification {
  destructive: boolean;
  category: Category | null;
  reason: string;
  /** What would be lost, in plain words. */
  loses?: string;
  forbidden?: Forbidden;
  /** Paths seen to be written, moved or deleted: relative to the project if inside it, else absolute. */
  writes: string[];
  /** Those of `writes` that go away. */
  deletes: string[];
  /** Each simple command, at every level of wrapping, with its program's plain name. */
  commands: string[];
  /** False only if every part is known to change nothing. */
  mayWrite: boolean;
}
