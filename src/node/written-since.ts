import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, openFolder, unlessAbsent } from './folder.ts';

/** An ignored folder may hold a whole data set. */
const MOST_LOOKED_AT = 20_000;

/**
 * The files at or below `roots` that were written after `time`, the shallowest first. Links are not followed.
 * @param wanted Also says which folders to enter. Their paths end with a slash.
 */
export function writtenSince(
  project: string,
  roots: readonly string[],
  { time, wanted }: { time: string; wanted: (path: string) => boolean },
): string[] {
  const since = Date.parse(time);
  const queue = roots.map((path) => path.replace(/\/$/, ''));
  const written: string[] = [];
  for (const [index, path] of queue.entries()) {
    if (index === MOST_LOOKED_AT) break;
    if (!wanted(path) && !wanted(`${path}/`)) continue;
    const stats = unlessAbsent(() => lstatSync(join(project, path)));
    if (stats?.isFile() && stats.ctimeMs > since && wanted(path)) written.push(path);
    if (!stats?.isDirectory() || !wanted(`${path}/`)) continue;
    for (const name of namesIn(project, path)) queue.push(`${path}/${name}`);
  }
  return written;
}

/** A container's volume is often ignored, and often belongs to another account. */
function namesIn(project: string, folder: string): string[] {
  try {
    return openFolder(project).list(folder);
  } catch (error) {
    if (errorCode(error) === 'EACCES' || errorCode(error) === 'EPERM') return [];
    throw error;
  }
}
