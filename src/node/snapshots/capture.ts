import { accessSync, constants, lstatSync, type Stats } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { openFolder, unlessAbsent } from '../folder.ts';
import { joinNul, splitNul } from '../git.ts';
import { generatedFilter } from './excludes.ts';
import { allowForCase } from './letter-case.ts';
import type { PrivateGit } from './private-git.ts';
import { hasSnapshot } from './prune.ts';

const LARGEST_KEPT_BYTES = 32 << 20;
/** Stands in for a file that is too large to keep or cannot be read. Its size and time show when it changes. */
const STAND_IN = 'rstack: file not kept\0';
/** pytest loads it unasked, so no ignore rule may hide it. */
const ALWAYS_SEEN = 'conftest.py';

const lastWritten = new WeakMap<PrivateGit, { digest: string; tree: string }>();

export function isStandIn(content: Buffer): boolean {
  return content.toString('latin1', 0, STAND_IN.length) === STAND_IN;
}

/**
 * Brings the private index up to date and returns its tree. Only what changed is read. The caller holds the lock.
 * @param again Just after a snapshot, the index already has the ignored files that the user's repository tracks.
 */
export async function capture(git: PrivateGit, { afresh = false, again = false } = {}): Promise<string> {
  const { project, state, home } = git.locations;
  if (afresh) await forgetIgnored(git);
  const [stale, unseen, trackedThoughIgnored] = await Promise.all([
    git.text(['diff-files', '-z', '--name-only']),
    listUnseen(git, ''),
    again ? '' : git.theirs(['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']),
  ]);
  const ours = [state, home].map((folder) => `${relative(project, folder).replaceAll('\\', '/')}/`);
  const isGenerated = generatedFilter(project);
  const { former, ignored } = await allowForCase(git, unseen);
  const [renamed, hidden] = [new Set(former), new Set(ignored.filter((path) => basename(path) !== ALWAYS_SEEN))];
  const candidates = new Set([
    ...former,
    ...splitNul(stale),
    ...unseen.filter((path) => !isGenerated(path) && !hidden.has(path)),
    ...splitNul(trackedThoughIgnored.toString()),
  ]);

  const gone: string[] = [];
  const kept: string[] = [];
  const standIns: string[] = [];
  for (const path of candidates) {
    if (ours.some((folder) => path.startsWith(folder))) continue;
    const stats = renamed.has(path) ? undefined : unlessAbsent(() => lstatSync(join(project, path)));
    if (!stats || !(stats.isFile() || stats.isSymbolicLink()) || isBehindLink(project, path, candidates)) {
      gone.push(path);
    } else if (canKeep(join(project, path), stats)) kept.push(path);
    else standIns.push(`100644 ${await git.storeBlob(`${STAND_IN}${stats.size} ${stats.mtimeMs}`)}\t${path}`);
  }
  await updateIndex(git, ['--force-remove', '--stdin'], gone);
  await updateIndex(git, ['--add', '--remove', '--replace', '--stdin'], kept);
  await updateIndex(git, ['--index-info'], standIns);
  return writeTree(git);
}

/** The index ends with a digest of itself, so while that is the same, so is its tree. */
async function writeTree(git: PrivateGit): Promise<string> {
  const folder = openFolder(git.folder);
  const digest = () => folder.readRange('index', Math.max(0, (folder.size('index') ?? 0) - 20), 20).join();
  const last = lastWritten.get(git);
  if (last?.digest === digest() && hasSnapshot(git, last.tree)) return last.tree;
  const tree = (await git.text(['write-tree'])).trim();
  lastWritten.set(git, { digest: digest(), tree });
  return tree;
}

/** git lists a nested repository as one entry, and would store it as one commit id. Its files are wanted. */
async function listUnseen(git: PrivateGit, folder: string): Promise<string[]> {
  const nested = { cwd: join(git.locations.project, folder), index: join(git.folder, 'no-index') };
  const listing = await git.text(
    ['ls-files', '-z', '--others', '--exclude-standard', `--exclude=!${ALWAYS_SEEN}`],
    folder ? nested : {},
  );
  const paths = splitNul(listing).map((path) => folder + path);
  const within = await Promise.all(paths.filter((path) => path.endsWith('/')).map((path) => listUnseen(git, path)));
  return [...paths.filter((path) => !path.endsWith('/')), ...within.flat()];
}

async function forgetIgnored(git: PrivateGit): Promise<void> {
  git.writeExcludes();
  const ignored = await git.text(['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']);
  await updateIndex(git, ['--force-remove', '--stdin'], splitNul(ignored));
}

async function updateIndex(git: PrivateGit, flags: string[], lines: string[]): Promise<void> {
  if (lines.length) await git.run(['update-index', '-z', ...flags], { input: joinNul(lines) });
}

/** True when one of the file's folders has become a link, which is then itself a candidate. */
function isBehindLink(project: string, path: string, candidates: Set<string>): boolean {
  return [...path.matchAll(/\//g)]
    .map(({ index }) => path.slice(0, index))
    .some((folder) => candidates.has(folder) && lstatSync(join(project, folder)).isSymbolicLink());
}

function canKeep(path: string, stats: Stats): boolean {
  if (stats.isSymbolicLink()) return true;
  try {
    accessSync(path, constants.R_OK);
  } catch {
    return false;
  }
  return stats.size <= LARGEST_KEPT_BYTES;
}
