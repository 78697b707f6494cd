import type { FileMode } from '../../core/attest/vocabulary.ts';
import type { Submodule } from '../../core/attest/submodules.ts';

/** The user's Ed25519 key. All but `exists` make it on first use. The private half never leaves the port. */
export interface Keys {
  exists(): boolean;
  /** SPKI, as PEM. */
  publicKey(): string;
  sign(message: Uint8Array): Uint8Array;
  /** An HMAC key, in hex, derived for one purpose. It tells nothing of the signing key or of another purpose's. */
  secret(purpose: 'attestation' | 'memory'): string;
}

/** The project's files as git would record them: a link is the path that it holds, and a folder is no file. */
export interface Checkout {
  read(path: string): Uint8Array | undefined;
  /** SHA-256 of what `read` gives. A file that has not changed is not read again. */
  digest(path: string): Promise<string | undefined>;
  /** Gives a way to read modes. It reads none where git does not take them from the file system, as on Windows. */
  modes(): Promise<(path: string) => FileMode | undefined>;
  /** By path. One that is not checked out is at the commit that git records for it. */
  submodules(): Promise<Map<string, Submodule>>;
  /** A file's text as `ref` has it. Undefined if it has none, or an empty one. */
  readAt(ref: string, path: string): Promise<string | undefined>;
  /** Files that differ from where HEAD left `ref`: those that commits changed, and those not committed yet. */
  changedSince(ref: string): Promise<{ committed: string[]; uncommitted: string[] }>;
}
