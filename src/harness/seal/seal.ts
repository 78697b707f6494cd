// The seal is the vault's copy of each governing file as it was last accepted. State is loaded from the accepted bytes,
// so a file that someone else has changed decides nothing until a person keeps it.
import { isGoverningRunFile, isSettingsFile } from '../../core/formats/governing.ts';
import { SESSION_FILE } from '../../core/formats/layout.ts';
import type { Ports, Transaction } from '../ports.ts';

export const SEALED_PROJECT = 'seal/project.json';

/** A governing file as it was accepted, and as it is. Undefined means absent. */
interface Versions {
  path: string;
  accepted: Uint8Array | undefined;
  present: Uint8Array | undefined;
}

/** The two differ. */
export type OutsideChange = Versions;

/** By path in the vault. Undefined removes the file. */
export type SealUpdates = Map<string, Uint8Array | string | undefined>;

export const sealedPath = (path: string): string => `seal/${path}`;

export function readWithSeal({ store }: Ports, path: string): Versions {
  return { path, accepted: store.vault.read(sealedPath(path)), present: store.state.read(path) };
}

export function isOutsideChange({ accepted, present }: Versions): boolean {
  return accepted && present ? Buffer.compare(accepted, present) !== 0 : accepted !== present;
}

export function applySealUpdates({ vault }: Transaction, updates: SealUpdates): void {
  for (const [path, content] of updates) {
    if (content === undefined) vault.remove(path);
    else vault.write(path, content);
  }
}

/** What the harness itself writes is accepted in the same transaction. */
export function sealing(tx: Transaction, settingsAreAccepted: boolean): Transaction {
  // An edit on top of settings that nobody has accepted must not carry them past the person.
  const sealed = (path: string) =>
    isGoverningRunFile(path) || path === SESSION_FILE || (settingsAreAccepted && isSettingsFile(path));
  return {
    vault: tx.vault,
    state: {
      written: (path) => tx.state.written(path),
      append: (path, record) => tx.state.append(path, record),
      write(path, content) {
        tx.state.write(path, content);
        if (sealed(path)) tx.vault.write(sealedPath(path), content);
      },
      remove(path) {
        tx.state.remove(path);
        if (sealed(path)) tx.vault.remove(sealedPath(path));
      },
    },
  };
}
