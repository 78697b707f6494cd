// Snapshots leave out what git ignores, and that is where secrets and local hook settings live. So those are kept apart.
import { keptFilesFormat } from '#formats';
import type { FileChange } from '../../core/checks/work.ts';
import { sha256 } from '../../core/digest.ts';
import { protectedAmong } from '../../core/enforcement/protected-changes.ts';
import { toJson } from '../../core/formats/reading.ts';
import { harmOfWriting } from '../../core/guard/rules/protected-paths.ts';
import type { Ports } from '../ports.ts';
import type { Change } from '../state/change.ts';
import { readStored, valueOf } from '../state/files.ts';

export interface Span {
  base: string;
  tree: string;
  /** From `listIgnoredProtected`, for a caller that asked while it waited for the snapshot. */
  ignored?: readonly string[];
}

interface ProtectedChange extends FileChange {
  before: Uint8Array | undefined;
  after: Uint8Array | undefined;
  /** Of the file as it is now. */
  digest: string;
  ignored: boolean;
}

type Files = Map<string, Uint8Array>;

const LARGEST_FILE_BYTES = 1 << 20;
const MOST_FILES = 200;
const DEEPEST_FOLDER = 3;
const NOT_THE_PROJECTS = /(^|\/)\.(rstack|git)(\/|$)/;

const keptFile = (runId: string, taskId: string) => `guard/ignored/${runId}/${taskId}.json`;

/** How the protected files differ from when the task began. */
export async function findProtectedChanges(
  ports: Ports,
  runId: string,
  taskId: string,
  { base, tree, ignored: listed }: Span,
): Promise<ProtectedChange[]> {
  const { workTree } = ports;
  const changes = await workTree.changes(base, tree);
  const tracked = protectedAmong(changes);
  const paths = tracked.map(({ path }) => path);
  const atStart = ignoredAtStart(ports, runId, taskId);
  const [before, after] = await Promise.all([workTree.read(base, paths), workTree.read(tree, paths)]);
  const now = atStart && readFiles(ports, [...atStart.keys(), ...(listed ?? (await listIgnoredProtected(ports)))]);
  const ignored = atStart && now ? protectedAmong(differences(atStart, now), changes) : [];
  const describe = ({ path, change }: FileChange, from?: Files, to?: Files): ProtectedChange => {
    // A file that is too large for a snapshot to keep has no bytes, so it is known only as part of this snapshot.
    const digest = sha256(to?.get(path) ?? (change === 'deleted' ? change : tree));
    return { path, change, before: from?.get(path), after: to?.get(path), digest, ignored: from === atStart };
  };
  return [
    ...ignored
      .filter(({ path }) => atStart?.has(path) || !paths.includes(path))
      .map((each) => describe(each, atStart, now)),
    // One that git has only stopped ignoring is not new.
    ...tracked.filter(({ path }) => !atStart?.has(path)).map((each) => describe(each, before, after)),
  ];
}

function differences(before: Files, after: Files): FileChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((path): FileChange[] => {
    const [was, is] = [before.get(path), after.get(path)];
    if (was && is) return Buffer.compare(was, is) ? [{ path, change: 'modified' }] : [];
    return [{ path, change: is ? 'added' : 'deleted' }];
  });
}

/** The protected files that git ignores. */
export async function listIgnoredProtected(ports: Ports): Promise<string[]> {
  const ignored = (await ports.workTree.ignoredPaths()).flatMap((path) => filesAt(ports, path.replace(/\/$/, ''), 0));
  return ignored.filter((path) => harmOfWriting(path)).slice(0, MOST_FILES);
}

function readFiles(ports: Ports, paths: readonly string[]): Files {
  return new Map(
    [...new Set(paths)].flatMap((path) => {
      const bytes = ports.guard.readPlainFile(path, LARGEST_FILE_BYTES);
      return bytes ? [[path, bytes]] : [];
    }),
  );
}

/** As the task found them. Undefined if that is not known. */
function ignoredAtStart(ports: Ports, runId: string, taskId: string): Files | undefined {
  const kept = valueOf(readStored(ports, ports.store.vault, keptFile(runId, taskId), { format: keptFilesFormat }));
  return kept && new Map(Object.entries(kept).map(([path, base64]) => [path, Buffer.from(base64, 'base64')]));
}

export function keepIgnoredProtected({ ports, tx }: Change, runId: string, taskId: string, paths: string[]): void {
  const encoded = [...readFiles(ports, paths)].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]);
  tx.vault.write(keptFile(runId, taskId), toJson(Object.fromEntries(encoded)));
}

/** Looks into an ignored folder only if it is one that holds protected files, such as .vscode. */
function filesAt(ports: Ports, path: string, depth: number): string[] {
  if (NOT_THE_PROJECTS.test(path) || !harmOfWriting(path, { removes: true })) return [];
  const names = depth < DEEPEST_FOLDER ? ports.project.list(path) : [];
  // A virtual environment may be named .env.
  if (names.includes('pyvenv.cfg')) return [];
  return names.length ? names.flatMap((name) => filesAt(ports, `${path}/${name}`, depth + 1)) : [path];
}
