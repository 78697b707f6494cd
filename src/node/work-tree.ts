import type { WorkTree } from '../harness/work/ports.ts';
import { splitNul } from './git.ts';
import type { Locations } from './locations.ts';
import { recentMoves } from './recent-moves.ts';
import { openHistory } from './snapshots/history.ts';
import { PrivateGit } from './snapshots/private-git.ts';
import { openSnapshots } from './snapshots/snapshots.ts';
import { writtenSince } from './written-since.ts';

export interface SearchableWorkTree extends WorkTree {
  /** The project's files, without those that git ignores. */
  files(): Promise<string[]>;
  /** Lines that match an extended regular expression, as `path:line:text`. */
  search(pattern: string, folder: string): Promise<string>;
}

export function openWorkTree(locations: Locations, env: NodeJS.ProcessEnv): SearchableWorkTree {
  const git = new PrivateGit(locations, env);
  const snapshots = openSnapshots(git);
  return {
    ...snapshots,
    ...openHistory(git),
    runReadOnly: async (request) => (await import('./sandbox/read-only.ts')).runReadOnly(git, snapshots, request),
    recentMoves: () => recentMoves(locations.project, env),
    ignoredSince: async (time, wanted) =>
      writtenSince(locations.project, await snapshots.ignoredPaths(), { time, wanted }),
    async files() {
      const listing = await git.text(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
      return splitNul(listing).filter((path) => !path.endsWith('/'));
    },
    search: (pattern, folder) =>
      git.text(['grep', '--untracked', '-I', '-n', '-E', '-e', pattern, '--', `:(literal)${folder}`], {
        tolerate: [1],
      }),
  };
}
