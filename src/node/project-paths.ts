import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { unlessAbsent } from './folder.ts';

/** Where a write to `path` would really land: links are followed, even when the file does not exist yet. */
export function realTarget(path: string): string {
  const stats = unlessAbsent(() => lstatSync(path, { throwIfNoEntry: false }));
  const real = stats && unlessAbsent(() => realpathSync.native(path));
  if (real) return real;
  const parent = dirname(path) === path ? path : realTarget(dirname(path));
  return stats?.isSymbolicLink() ? realTarget(resolve(parent, readlinkSync(path))) : join(parent, basename(path));
}

/** The real path relative to the project, with forward slashes. Throws for a path outside it. */
export function resolveInProject(project: string, path: string): string {
  const inside = relative(project, realTarget(resolve(project, path))).replaceAll('\\', '/');
  if (inside.split('/')[0] === '..' || isAbsolute(inside)) throw new Error(`${path} is outside the project.`);
  return inside || '.';
}
