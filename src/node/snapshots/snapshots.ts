import type { Snapshots } from '../../harness/work/ports.ts';
import { joinNul, splitNul } from '../git.ts';
import { capture } from './capture.ts';
import type { PrivateGit } from './private-git.ts';
import { hasSnapshot, markAsTaken, prune } from './prune.ts';
import { restore } from './restore.ts';
import { differences, graft, merge, readBlobs } from './trees.ts';

export function openSnapshots(git: PrivateGit): Snapshots {
  const diff = (flags: string[], from: string, to: string) =>
    git.text(['diff-tree', '-r', '-M', ...flags, '--end-of-options', from, to]);
  const ignoredPaths = async () =>
    splitNul(await git.text(['ls-files', '-z', '--others', '--ignored', '--directory', '--exclude-standard']));

  return {
    snapshot: (options) => git.locked(async () => markAsTaken(git, await capture(git, options))),
    isStill: (tree) => git.locked(async () => (await capture(git, { again: true })) === tree),
    has: (tree) => hasSnapshot(git, tree),
    prune: (needed) => prune(git, needed),
    ignoredPaths,
    list: async (tree) => splitNul(await git.text(['ls-tree', '-r', '-z', '--name-only', '--end-of-options', tree])),
    graft: (onto, from, paths) => graft(git, onto, from, paths),
    merge: (onto, from, to) => merge(git, onto, from, to),
    patch: async (from, to, paths) => diff(['--patch'], from, paths ? await graft(git, from, to, paths) : to),

    async read(tree, paths) {
      const blobs = await readBlobs(
        git,
        paths.map((path) => `${tree}:${path}`),
      );
      return new Map(paths.flatMap((path, position) => (blobs[position] ? [[path, blobs[position]] as const] : [])));
    },

    changes: async (from, to) =>
      (await differences(git, from, to)).map(({ path, before, after }) => ({
        path,
        change: before ? (after ? 'modified' : 'deleted') : 'added',
      })),

    async sizes(from, to) {
      const listing = from === to ? '' : await diff(['-z', '--numstat', '--ignore-cr-at-eol'], from, to);
      return [...listing.matchAll(/([\d-]+)\t([\d-]+)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g)].map(
        ([, added, removed, renamedFrom, path = '']) => ({
          path,
          renamedFrom,
          added: Number(added) || 0,
          removed: Number(removed) || 0,
        }),
      );
    },

    async ignored() {
      const input = joinNul(await ignoredPaths());
      if (!input) return [];
      const reasons = await git.text(['check-ignore', '-z', '--verbose', '--stdin'], { input, tolerate: [1] });
      return [...reasons.matchAll(/([^\0]*)\0(\d+)\0[^\0]*\0([^\0]+)\0/g)].map(
        ([, rulesFile = '', line, path = '']) => ({
          path,
          rulesFile,
          line: Number(line),
        }),
      );
    },

    restore: (from, to) => git.locked(() => restore(git, from, to)),
  };
}
