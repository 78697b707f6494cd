// On Windows and macOS a file still opens under its old name once only its letter case has changed, so git would
// keep both names, or only the old one.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openFolder } from '../folder.ts';
import { joinNul, splitNul } from '../git.ts';
import type { PrivateGit } from './private-git.ts';

/**
 * For new files on such a file system: the names that they had before, and those of them that an ignore rule matches
 * in another letter case, as it does for the user's own git.
 */
export async function allowForCase(
  git: PrivateGit,
  unseen: string[],
): Promise<{ former: string[]; ignored: string[] }> {
  const { project } = git.locations;
  const [sample] = unseen;
  const opensAs = (spelling: string) => existsSync(join(project, spelling));
  if (!sample || !opensAs(sample.toUpperCase()) || !opensAs(sample.toLowerCase())) return { former: [], ignored: [] };

  const check = ['-c', 'core.ignoreCase=true', 'check-ignore', '-z', '--no-index', '--stdin'];
  const [indexed, ignored] = await Promise.all([
    git.text(['ls-files', '-z']),
    // The prefix keeps a leading colon from being read as magic.
    git.text(check, { input: joinNul(unseen.map((path) => `./${path}`)), tolerate: [1] }),
  ]);
  const folded = new Set(unseen.map((path) => path.toLowerCase()));
  return {
    former: splitNul(indexed).filter((path) => folded.has(path.toLowerCase()) && !isSpeltSo(project, path)),
    ignored: splitNul(ignored).map((path) => path.slice('./'.length)),
  };
}

export function isSpeltSo(project: string, path: string): boolean {
  const folder = openFolder(project);
  return path
    .split('/')
    .every((name, depth, names) =>
      folder.list(join(...names.slice(0, depth))).some((each) => each.normalize() === name.normalize()),
    );
}
