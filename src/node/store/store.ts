import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Store } from '../../harness/ports.ts';
import { openFolder } from '../folder.ts';
import { makePrivateFolder } from '../locations.ts';
import { saveInVault } from './cache.ts';
import { beginTransaction, commit, JOURNAL, LAST_COMMIT, recover } from './journal.ts';

export function openStore(stateRoot: string, vaultRoot: string): Store {
  const areas = { state: openFolder(stateRoot), vault: openFolder(vaultRoot) };

  /** Differs after every commit, and is undefined during one. */
  function settledVersion(): string | undefined {
    if (areas.vault.size(JOURNAL) !== undefined) return undefined;
    const last = statSync(join(vaultRoot, LAST_COMMIT), { bigint: true, throwIfNoEntry: false });
    return last ? `${last.ino}:${last.ctimeNs}` : 'none';
  }

  const transact: Store['transact'] = async (decide, alsoLock) => {
    // Loaded on demand: a command that only reads does not pay for the lock library.
    const { withLock } = await import('./lock.ts');
    makePrivateFolder(vaultRoot);
    return withLock(join(vaultRoot, 'state'), (assertHeld) => {
      const run = async (assertAlsoHeld?: () => void) => {
        await recover(areas);
        const { tx, intents } = beginTransaction();
        const outcome = decide(tx);
        if (intents.size)
          await commit(areas, intents.values(), () => [assertHeld, assertAlsoHeld].forEach((check) => check?.()));
        return outcome;
      };
      return alsoLock && existsSync(join(stateRoot, dirname(alsoLock)))
        ? withLock(join(stateRoot, alsoLock), run)
        : run();
    });
  };

  return {
    ...areas,
    transact,
    async read(look) {
      const before = settledVersion();
      if (before !== undefined) {
        const seen = look();
        if (settledVersion() === before) return seen;
      }
      return transact(look);
    },
    cache: (path, content) => saveInVault(vaultRoot, path, content),
  };
}
