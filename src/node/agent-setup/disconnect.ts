import { join } from 'node:path';
import { DIALECTS, type Dialect } from '../../core/enforcement/hosts.ts';
import { readIfPresent, removeEmptyFolders } from '../hosts/settings-file.ts';
import { realTarget } from '../project-paths.ts';
import { partsOf, type PlacedPart } from './parts.ts';

/** The project's files from which `disconnectHosts` would take something. Throws if one of them cannot be read. */
export function connectedFiles(project: string, hosts: readonly Dialect[]): string[] {
  return [...leavingParts(project, hosts).keys()];
}

/** Takes out what `connectHost` put in, and whatever held nothing but that. */
export function disconnectHosts(project: string, hosts: readonly Dialect[]): void {
  for (const [path, part] of leavingParts(project, hosts)) {
    // Through a link, it may be the same file as one before it.
    if (!holds(project, [path, part])) continue;
    part.remove(join(project, path));
    removeEmptyFolders(project, join(project, path));
  }
}

/** Instructions stay while a host that stays connected reads them. */
function leavingParts(project: string, hosts: readonly Dialect[]) {
  const isConnected = (host: Dialect) => partsOf(host).some((part, index) => index === 0 && holds(project, part));
  const target = ([path]: PlacedPart) => realTarget(join(project, path));
  const staying = DIALECTS.filter((host) => !hosts.includes(host) && isConnected(host)).flatMap(partsOf);
  const kept = staying.map(target);
  return new Map(hosts.flatMap(partsOf).filter((part) => holds(project, part) && !kept.includes(target(part))));
}

function holds(project: string, [path, part]: PlacedPart): boolean {
  const file = join(project, path);
  return part.isIn(readIfPresent(file) ?? '', file);
}
