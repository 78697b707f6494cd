/** In the vault. Below it, paths are those of the state folder. */
export const COPIES_FOLDER = 'copies';

/** The vault's copy of each run's files, other than those in the seal. Nothing is decided on it. */
export interface RunCopies {
  ids(): string[];
  /** Paths from the state folder. */
  files(runId: string): string[];
  update(runId: string): void;
}
