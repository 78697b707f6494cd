import { join } from 'node:path';
import type { GuardState, SavedGuardState } from '../../core/enforcement/enforcement.schema.ts';
import { guardStateOf } from '../../core/enforcement/guard-state.ts';
import { describeProblem } from '../../core/formats/reading.ts';
import type { Folder, Ports } from '../ports.ts';
import { viewProject, type Project } from '../state/project.ts';

/** A ledger grows with every call. The attempts that it records are in the seal too. */
const LEDGER = /\.jsonl/;

export function stateOfProject({ settings, run, problems }: Project): GuardState {
  return guardStateOf(settings, run, problems.map(describeProblem));
}

/** With the files that it came from, unless a change to one of them could go unnoticed. */
export async function loadGuardState(
  ports: Ports,
  runId: string | undefined,
): Promise<{ state: GuardState; sources?: SavedGuardState['sources'] }> {
  const stamps = new Map<string, string | undefined>();
  const noting = (folder: Folder): Folder => {
    const noted = (path: string) => {
      const file = join(folder.root, path);
      if (!stamps.has(file) && !LEDGER.test(path)) stamps.set(file, ports.guard.stampOf(file));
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
  const state = await viewProject({ ...ports, store }, runId, stateOfProject);
  const sources = [...stamps].filter((source): source is [string, string] => source[1] !== undefined);
  return sources.length === stamps.size && !state.problems.length ? { state, sources } : { state };
}
