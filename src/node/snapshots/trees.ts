import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { joinNul } from '../git.ts';
import { isStandIn } from './capture.ts';
import type { PrivateGit } from './private-git.ts';

export interface Entry {
  mode: string;
  id: string;
}

/** A side on which the file does not exist is undefined. */
interface Difference {
  path: string;
  before: Entry | undefined;
  after: Entry | undefined;
}

const MERGE_CONFLICTS = Array.from({ length: 255 }, (_, index) => index + 1);

export async function differences(git: PrivateGit, from: string, to: string): Promise<Difference[]> {
  if (from === to) return [];
  return parseRawDiff(String(await git.remembered(['diff-tree', '-r', '-z', '--end-of-options', from, to])));
}

export function parseRawDiff(listing: string): Difference[] {
  const entry = (mode = '', id = '') => (Number(mode) ? { mode, id } : undefined);
  return [...listing.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)].map((fields) => ({
    path: fields[5] ?? '',
    before: entry(fields[1], fields[3]),
    after: entry(fields[2], fields[4]),
  }));
}

/** The blobs that the names resolve to, in order. */
export async function readBlobs(git: PrivateGit, names: readonly string[]): Promise<(Buffer | undefined)[]> {
  if (!names.length) return [];
  // cat-file takes one name a line, so a path with a line break in it is resolved first.
  const resolved = await Promise.all(
    names.map(async (name) =>
      /[\r\n]/.test(name) ? (await git.text(['rev-parse', '-q', '--verify', name], { tolerate: [1] })).trim() : name,
    ),
  );
  const output = await git.remembered(['cat-file', '--batch', '--buffer'], `${resolved.join('\n')}\n`);
  let offset = 0;
  return names.map(() => {
    const start = output.indexOf('\n', offset) + 1;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(output.toString('utf8', offset, start)) ?? [];
    offset = size === undefined ? start : start + Number(size) + 1;
    const content = output.subarray(start, offset - 1);
    return type === 'blob' && !isStandIn(content) ? content : undefined;
  });
}

export async function withEntries(git: PrivateGit, tree: string, entries: Map<string, Entry | undefined>) {
  if (!entries.size) return tree;
  const lines = [...entries].map(
    ([path, entry]) => `${entry?.mode ?? 0} ${entry?.id ?? '0'.repeat(tree.length)}\t${path}`,
  );
  return git.inScratch(async (scratch) => {
    const index = join(scratch, 'index');
    await git.run(['read-tree', '--end-of-options', tree], { index });
    await git.run(['update-index', '-z', '--index-info'], { index, input: joinNul(lines) });
    return (await git.text(['write-tree'], { index })).trim();
  });
}

export async function graft(git: PrivateGit, onto: string, from: string, paths: readonly string[]): Promise<string> {
  if (!paths.length) return onto;
  const wanted = new Set(paths);
  const taken = (await differences(git, onto, from)).filter(({ path }) => wanted.has(path));
  return withEntries(git, onto, new Map(taken.map(({ path, after }) => [path, after])));
}

export async function merge(git: PrivateGit, onto: string, from: string, to: string) {
  const [wanted, meanwhile] = await Promise.all([differences(git, from, to), differences(git, from, onto)]);
  const edited = new Map(meanwhile.map(({ path, after }) => [path, after]));
  // A file cannot come back where a folder now stands, nor the reverse.
  const inTheWay = (path: string) =>
    meanwhile.some(({ path: other, after }) => after && (other.startsWith(`${path}/`) || path.startsWith(`${other}/`)));
  const targets = await readBlobs(
    git,
    wanted.map(({ after }) => after?.id ?? ''),
  );
  const entries = new Map<string, Entry | undefined>();
  const conflicts: string[] = [];
  for (const [position, { path, before, after }] of wanted.entries()) {
    const current = edited.get(path);
    if (after && (!targets[position] || inTheWay(path))) conflicts.push(path);
    else if (!edited.has(path)) entries.set(path, after);
    else if (current?.id !== after?.id) {
      const merged = current && before && after && (await mergeFile(git, current, before, after));
      if (merged) entries.set(path, merged);
      else conflicts.push(path);
    }
  }
  return { tree: await withEntries(git, onto, entries), conflicts };
}

async function mergeFile(git: PrivateGit, current: Entry, before: Entry, after: Entry): Promise<Entry | undefined> {
  const contents = await readBlobs(git, [current.id, before.id, after.id]);
  if (contents.includes(undefined)) return undefined;
  return git.inScratch(async (scratch) => {
    const files = contents.map((content = Buffer.alloc(0), position) => {
      writeFileSync(join(scratch, String(position)), content);
      return join(scratch, String(position));
    });
    const { output, code } = await git.run(['merge-file', '--stdout', ...files], { tolerate: MERGE_CONFLICTS });
    const mode = current.mode === before.mode ? after.mode : current.mode;
    return code ? undefined : { mode, id: await git.storeBlob(output) };
  });
}
