// A run whose whole folder is gone, as after `git clean -fdx`.
import { RUN_FILES } from '../../core/formats/governing.ts';
import { GITIGNORE, runFile, SESSION_FILE } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Ports } from '../ports.ts';
import type { Change } from '../state/change.ts';
import { readStored, valueOf } from '../state/files.ts';
import { COPIES_FOLDER } from './ports.ts';
import { sealedPath } from './seal.ts';

export function isRemoved({ store }: Ports, runId: string): boolean {
  return store.state.size(runFile(runId, RUN_FILES.manifest.path)) === undefined;
}

/** Those that can be restored, oldest first. */
export function removedRuns(ports: Ports): string[] {
  return ports.runCopies
    .ids()
    .filter((id) => isRemoved(ports, id))
    .sort();
}

export function acceptedManifest(ports: Ports, runId: string) {
  const file = RUN_FILES.manifest;
  return valueOf(readStored(ports, ports.store.vault, sealedPath(runFile(runId, file.path)), file));
}

/** Brings back what the seal does not hold, and overwrites nothing. */
export function restoreFromCopy({ ports, tx }: Change, runId: string): void {
  const { state, vault } = ports.store;
  const putBack = (path: string, content: string | Uint8Array | undefined) => {
    if (content !== undefined && state.size(path) === undefined) tx.state.write(path, content);
  };
  putBack('.gitignore', GITIGNORE);
  putBack(SESSION_FILE, toJson({ run_id: runId, ts: ports.now() }));
  for (const path of ports.runCopies.files(runId)) putBack(path, vault.read(`${COPIES_FOLDER}/${path}`));
}

export function dropCopy({ tx }: Change, runId: string): void {
  tx.vault.remove(`${COPIES_FOLDER}/${runFile(runId, '')}`);
}
