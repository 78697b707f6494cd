import type { CommandResult } from '../core/checks/check.ts';
import type { Checkout, Keys } from './attest/ports.ts';
import type { Disk } from './registry/ports.ts';
import type { GuardPorts } from './guard/ports.ts';
import type { RunCopies } from './seal/ports.ts';
import type { CommandRequest, WorkTree } from './work/ports.ts';

/** All that the use cases need of a machine. src/node provides the real thing. */
export interface Ports {
  /** The user's files. */
  project: Folder;
  /** RStack's own files: the folder that holds `dist` and `resources`. */
  installation: Folder;
  store: Store;
  runCopies: RunCopies;
  disk: Disk;
  workTree: WorkTree;
  guard: GuardPorts;
  checkout: Checkout;
  keys: Keys;
  runCommand: (request: CommandRequest) => Promise<CommandResult>;
  identity: () => Promise<Identity>;
  /** Runs the first look at a long history, and lets the person see how far it has come. */
  showLongRead?: (read: (report: (percent: number) => void) => Promise<void>) => Promise<void>;
  /** ISO 8601. */
  now: () => string;
  newId: () => string;
  env: Readonly<Record<string, string | undefined>>;
  windows: boolean;
  version: string;
}

export interface Identity {
  name: string;
  email: string | null;
}

/** Paths are relative to `root` and use forward slashes. What is absent reads as undefined, or lists as empty. */
export interface Folder {
  root: string;
  read(path: string): Uint8Array | undefined;
  readRange(path: string, offset: number, length: number): Uint8Array;
  size(path: string): number | undefined;
  list(folder: string): string[];
}

export interface Store {
  /** The project's `.rstack`. */
  state: Folder;
  /** This project's part of the user's private store, which agents may not touch. */
  vault: Folder;
  /** Runs `look` on a state that no transaction is half-way through. It may run more than once. */
  read<T>(look: () => T): Promise<T>;
  /**
   * Runs `decide` under the lock, then commits all that it wrote or, if it throws, nothing. It is synchronous so that
   * no test, model or network call can run under the lock. Reads inside it do not see its own writes.
   * @param alsoLock A state file whose own lock other RStack implementations take.
   */
  transact<T>(decide: (tx: Transaction) => T, alsoLock?: string): Promise<T>;
  /** Saves something in the vault that can be worked out again. */
  cache(path: string, content: string): void;
}

export interface Transaction {
  state: Writer;
  vault: Writer;
}

/** Changes apply in the order in which their paths were first named. */
export interface Writer {
  write(path: string, content: string | Uint8Array): void;
  append(path: string, record: object): void;
  remove(path: string): void;
  /** What this transaction has written to the path, if it has. */
  written(path: string): string | Uint8Array | undefined;
}
