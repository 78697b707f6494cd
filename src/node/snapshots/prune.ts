// Snapshots have no refs. What keeps one is the time of its tree's file, or a run that still needs it.
import { existsSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PrivateGit } from './private-git.ts';

const KEPT_DAYS = 90;
const BETWEEN_PRUNINGS_MS = 7 * 24 * 60 * 60_000;

/** Nothing packs this store, so every object is a file. */
const objectFile = (git: PrivateGit, id: string) => join(git.folder, 'objects', id.slice(0, 2), id.slice(2));

export function hasSnapshot(git: PrivateGit, tree: string): boolean {
  return /^[0-9a-f]{40,}$/.test(tree) && existsSync(objectFile(git, tree));
}

/** git leaves an unchanged tree's file alone, so a snapshot that was just taken could otherwise look old. */
export function markAsTaken(git: PrivateGit, tree: string): string {
  if (hasSnapshot(git, tree)) utimesSync(objectFile(git, tree), new Date(), new Date());
  return tree;
}

export async function prune(git: PrivateGit, needed: () => Promise<string[]>): Promise<void> {
  const marker = join(git.folder, 'pruned');
  const last = statSync(marker, { throwIfNoEntry: false });
  if (last && Math.abs(Date.now() - last.mtimeMs) < BETWEEN_PRUNINGS_MS) return;
  await git.locked(async () => {
    writeFileSync(marker, '');
    if (!last) return;
    const trees = (await needed()).filter((tree) => hasSnapshot(git, tree));
    for (const tree of trees) markAsTaken(git, tree);
    await git.run(['prune', `--expire=${KEPT_DAYS}.days.ago`]);
  });
}
