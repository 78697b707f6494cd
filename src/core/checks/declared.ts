import { posix } from 'node:path';
import { STATE_FOLDER } from '../formats/layout.ts';
import type { Task } from '../formats/run.schema.ts';
import type { ChangedFile, ChangeSize, FileChange } from './work.ts';

/** How the builder's list of files compares with the real diff. */
export interface Declaration {
  /** Changed, and not listed. */
  undeclared: ChangedFile[];
  /** Listed, and neither there nor deleted by this task. */
  missing: string[];
  /** Listed, and as they were. */
  unchanged: string[];
  /** Listed, and outside every snapshot. */
  ignored: string[];
}

export const undeclaredName = (task: Task): string => `undeclared-files:${task.id}`;
export const undeclaredSubject = (files: readonly ChangedFile[]): string =>
  JSON.stringify(files.map(({ path, change, after }) => [path, change, after]));

/** A listed path as the diff would name it. */
export function normalisePath(path: string, projectRoot: string): string {
  const [given = '', root = ''] = [path.trim(), projectRoot].map((each) => posix.normalize(each.replaceAll('\\', '/')));
  return (given.startsWith(`${root}/`) ? given.slice(root.length + 1) : given).replace(/\/$/, '');
}

/**
 * The changed file that a listed path means, where a file system would take both for one: in another letter case or
 * Unicode form, or through a link to the project, as /tmp is on macOS.
 */
export function asChanged(listed: readonly string[], changes: readonly FileChange[]): string[] {
  const folded = (path: string) => path.normalize('NFC').toLowerCase();
  const exact = new Set(changes.map(({ path }) => path));
  const byFolded = new Map(
    changes.filter(({ path }) => !listed.includes(path)).map(({ path }) => [folded(path), path]),
  );
  return listed.map((path) => {
    if (exact.has(path)) return path;
    const parts = folded(path).split('/');
    const tails = /^(\/|[a-z]:\/)/i.test(path) ? parts.map((_, start) => parts.slice(start).join('/')) : [folded(path)];
    return tails.map((tail) => byFolded.get(tail)).find(Boolean) ?? path;
  });
}

export const covers = (listed: string, path: string): boolean => path === listed || path.startsWith(`${listed}/`);
export const isRunFile = (path: string): boolean => covers(STATE_FOLDER, path);

/** The changed paths that a list accounts for. Either name of a renamed file stands for both. */
export function accountedFor(
  listed: readonly string[],
  changes: readonly FileChange[],
  sizes: readonly ChangeSize[],
): Set<string> {
  const names = new Set(listed);
  const isListed = (path: string): boolean => names.has(path) || (path.includes('/') && isListed(posix.dirname(path)));
  const renames = sizes.flatMap(({ path, renamedFrom }) => (renamedFrom ? [[path, renamedFrom]] : []));
  return new Set([
    ...changes.map(({ path }) => path).filter(isListed),
    ...renames.filter((pair) => pair.some(isListed)).flat(),
  ]);
}
