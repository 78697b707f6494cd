import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { CheckView } from '../protocol/views.ts';
import type { OpenProject } from './open-project.ts';

/** Where a finding points, under the folder's own spelling. A reviewer's verdict cannot point outside the project. */
export function placeOf(
  { folder, ports }: OpenProject,
  { file, line }: Pick<CheckView, 'file' | 'line'>,
): { file: string; line: number } | undefined {
  const { root } = ports.project;
  const path = file && relative(root, resolve(root, file));
  if (!path || isAbsolute(path) || path.split(sep)[0] === '..') return undefined;
  return { file: join(folder.uri.fsPath, path), line: Math.max(1, Math.trunc(line ?? 1)) };
}
