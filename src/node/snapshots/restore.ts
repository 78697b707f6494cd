import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { capture } from './capture.ts';
import { isSpeltSo } from './letter-case.ts';
import type { PrivateGit } from './private-git.ts';
import { differences, graft } from './trees.ts';

/** Makes the change `from` → `to` to the real files, all of it or none. The caller holds the lock. */
export async function restore(git: PrivateGit, from: string, to: string): Promise<{ conflicts: string[] }> {
  const { project } = git.locations;
  const edited = new Set((await differences(git, from, await capture(git))).map(({ path }) => path));
  const wanted = await differences(git, from, to);
  const inTheWay = wanted
    .filter(({ path, before }) => !before && existsSync(join(project, path)))
    .map(({ path }) => path);
  const respelt = inTheWay.filter((path) => !isSpeltSo(project, path));
  const isSameName = (a: string) => (b: string) => a.toLowerCase() === b.toLowerCase();
  const former = wanted.filter(({ path, after }) => !after && respelt.some(isSameName(path))).map(({ path }) => path);
  // Unless it is another spelling of one that is about to go, a file in the way is an ignored one, which git would overwrite.
  const ignored = new Set(inTheWay.filter((path) => !former.some(isSameName(path))));
  const conflicts = wanted.map(({ path }) => path).filter((path) => edited.has(path) || ignored.has(path));
  if (conflicts.length) return { conflicts };

  const move = (a: string, b: string) => git.run(['read-tree', '-m', '-u', '--end-of-options', a, b]);
  const cleared = await graft(git, from, to, former);
  if (former.length) await move(from, cleared);
  await move(cleared, to);
  return { conflicts };
}
