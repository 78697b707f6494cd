import { STATE_FOLDER } from '../../core/formats/layout.ts';
import type { RepositoryHead } from '../../core/formats/work.schema.ts';
import type { History } from '../../harness/work/ports.ts';
import { splitNul } from '../git.ts';
import type { PrivateGit } from './private-git.ts';
import { currentBranch, reflogStamp } from './repository.ts';
import { differences, graft, merge, parseRawDiff, withEntries, type Entry } from './trees.ts';

/** Reflog subjects of the moves that make a commit, as against those that arrive at an existing one. */
const MAKES_A_COMMIT =
  /^(commit|cherry-pick|revert|am)\b|\((pick|continue|reword|squash|fixup|edit|merge)\):|Merge made by/;
const SUBMODULE = '160000';

export function openHistory(git: PrivateGit): History {
  const branch = () => currentBranch(git.locations.project);
  const lines = async (...args: string[]) => (await git.theirs(args)).toString().split('\n').filter(Boolean);
  let last: { stamp: string | undefined; moves: string[] } | undefined;

  /** git opens every commit in it, so it is asked again only when the file has changed. */
  async function reflog(): Promise<string[]> {
    const stamp = reflogStamp(git.locations.project);
    if (stamp && stamp === last?.stamp) return last.moves;
    const moves = await lines('log', '--walk-reflogs', '--no-show-signature', '--format=%H %gs', 'HEAD', '--');
    last = { stamp, moves };
    return moves;
  }

  async function head(earlier?: RepositoryHead): Promise<RepositoryHead | undefined> {
    const name = branch();
    if (!name) return undefined;
    const stamp = reflogStamp(git.locations.project);
    const [[commit], moves] = await Promise.all([
      lines('rev-parse', '--verify', '--quiet', 'HEAD'),
      stamp && stamp === earlier?.reflog ? earlier.moves : reflog().then(({ length }) => length),
    ]);
    const seen = Math.floor(Date.now() / 1000);
    return commit ? { branch: name, commit, moves, reflog: stamp, seen } : undefined;
  }

  /** An agent may commit in a work tree of its own and merge that. Such commits are new, and no remote has them. */
  async function madeInOtherWorkTrees({ commit, seen }: RepositoryHead): Promise<string[]> {
    if (seen === undefined) return [];
    return lines(
      'rev-list',
      '--ignore-missing',
      `--max-age=${seen + 1}`,
      'HEAD',
      '--not',
      '--remotes',
      'FETCH_HEAD',
      commit,
      '--',
    );
  }

  /** The two commits between which lies what came from elsewhere. */
  async function arrived(since: RepositoryHead): Promise<[from: string, to: string] | undefined> {
    if (since.reflog && since.reflog === reflogStamp(git.locations.project)) return undefined;
    const moves = await reflog();
    const count = moves.length - since.moves;
    // Without the reflog a pull cannot be told from the builder's own commits, so nothing is excused.
    if (count <= 0 || !moves[count]?.startsWith(since.commit)) return undefined;
    const length = since.commit.length;
    const madeHere = moves.slice(0, count).filter((move) => MAKES_A_COMMIT.test(move.slice(length + 1)));
    const own = new Set([...madeHere.map((move) => move.slice(0, length)), ...(await madeInOtherWorkTrees(since))]);
    const switched = branch() !== since.branch;
    const range = switched ? 'HEAD' : `${since.commit}..HEAD`;
    const newest = await lines('rev-list', '--topo-order', `--max-count=${own.size + 1}`, range, '--');
    const tip = newest.find((commit) => !own.has(commit));
    if (!tip) return undefined;
    const [fork] = switched ? [since.commit] : await lines('merge-base', since.commit, tip);
    return fork ? [fork, tip] : undefined;
  }

  async function theirDiff(command: string, ...commits: string[]) {
    const listing = await git.theirs([command, '-r', '-z', '--relative', '--end-of-options', ...commits, '--']);
    return parseRawDiff(listing.toString()).filter(({ before, after }) => (before ?? after)?.mode !== SUBMODULE);
  }

  /** `tree` with files from the user's repository, in the bytes that a checkout gives. */
  async function withTheirs(tree: string, files: (readonly [path: string, entry: Entry | undefined])[]) {
    const [prefix = ''] = await lines('rev-parse', '--show-prefix');
    const entries = new Map<string, Entry | undefined>();
    for (const [path, entry] of files) {
      const content = entry && (await git.theirs(['cat-file', '--filters', `--path=${prefix}${path}`, entry.id]));
      entries.set(path, entry && content && { mode: entry.mode, id: await git.storeBlob(content) });
    }
    return withEntries(git, tree, entries);
  }

  return {
    branch,
    head,

    async advance(base, since, now) {
      const range = await arrived(since);
      if (!range) return base;
      const [incoming, local, changes] = await Promise.all([
        theirDiff('diff-tree', ...range),
        theirDiff('diff-index', range[1]),
        differences(git, base, now),
      ]);
      const editedHere = new Set(local.map(({ path }) => path));
      const changed = new Set(changes.map(({ path }) => path));
      const relevant = incoming.filter(({ path }) => changed.has(path));
      const asPulled = relevant.filter(({ path, after }) => !editedHere.has(path) && after);
      const moved = await graft(
        git,
        base,
        now,
        asPulled.map(({ path }) => path),
      );
      const shared = relevant.filter(({ path, after }) => editedHere.has(path) || !after);
      if (!shared.length) return moved;
      const from = await withTheirs(
        moved,
        shared.map(({ path, before }) => [path, before]),
      );
      const to = await withTheirs(
        moved,
        shared.map(({ path, after }) => [path, after]),
      );
      return (await merge(git, moved, from, to)).tree;
    },

    async rewind(now, commit) {
      if (!(await lines('rev-parse', '--verify', '--quiet', `${commit}^{commit}`)).length) return undefined;
      const untracked = splitNul((await git.theirs(['ls-files', '-z', '--others', '--exclude-standard'])).toString());
      const edited = await theirDiff('diff-index', commit);
      return withTheirs(now, [
        ...untracked.filter((path) => !path.endsWith('/')).map((path) => [path, undefined] as const),
        ...edited
          .filter(({ path }) => !path.startsWith(`${STATE_FOLDER}/`))
          .map(({ path, before }) => [path, before] as const),
      ]);
    },
  };
}
