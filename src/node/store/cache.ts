import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { makePrivateFolder } from '../locations.ts';
import { renameOver } from '../rename.ts';

/** Outside any transaction, and unsynced. A reader sees the old content or the new. */
export function saveInVault(vaultRoot: string, path: string, content: string): void {
  const target = join(vaultRoot, path);
  const temporary = `${target}.${process.pid}`;
  makePrivateFolder(dirname(target));
  writeFileSync(temporary, content);
  renameOver(temporary, target);
}
