import { join } from 'node:path';
import type { SavedGuardState } from '../../core/enforcement/enforcement.schema.ts';
import type { Folder, Ports } from '../ports.ts';
import { viewProject, type Project } from '../state/project.ts';

export interface Sourced<T> {
  value: T;
  /** The files that it came from. Absent if a change to one of them could go unnoticed. */
  sources?: SavedGuardState['sources'];
}

/** A ledger grows with every call, and the vault's top folder changes with every lock. */
const EVER_CHANGING = /\.jsonl|^\.$/;

/** As `viewProject`, noting each file that is looked at through the ports that `look` is given. */
export async function viewWithSources<T>(
  ports: Ports,
  runId: string | undefined,
  look: (project: Project, ports: Ports) => T,
): Promise<Sourced<T>> {
  const stamps = new Map<string, string | undefined>();
  const noting = (folder: Folder): Folder => {
    const noted = (path: string) => {
      const file = join(folder.root, path);
      if (!stamps.has(file) && !EVER_CHANGING.test(path)) stamps.set(file, ports.guard.stampOf(file));
      return path;
    };
    return {
      ...folder,
      read: (path) => folder.read(noted(path)),
      size: (path) => folder.size(noted(path)),
      list: (path) => folder.list(noted(path)),
    };
  };
  const store = { ...ports.store, state: noting(ports.store.state), vault: noting(ports.store.vault) };
  const watched = { ...ports, store, project: noting(ports.project) };
  const { value, isSound } = await viewProject(watched, runId, (project) => ({
    value: look(project, watched),
    isSound: !project.problems.length,
  }));
  const sources = [...stamps].filter((source): source is [string, string] => source[1] !== undefined);
  return isSound && sources.length === stamps.size ? { value, sources } : { value };
}
