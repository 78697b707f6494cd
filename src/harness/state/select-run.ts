import { runIdFormat, sessionPinFormat } from '#formats';
import { runFile, RUNS_FOLDER, SESSION_FILE } from '../../core/formats/layout.ts';
import { hasEnded } from '../../core/run/run.ts';
import { clip } from '../../core/text.ts';
import type { Folder, Ports } from '../ports.ts';
import { acceptedManifest, isRemoved } from '../seal/removed-run.ts';
import { sealedPath } from '../seal/seal.ts';
import { readStored, valueOf } from './files.ts';

/** The run that was asked for, else the pinned one, else the newest. Throws if the one asked for does not exist. */
export function selectRun(ports: Ports, requested: string | undefined): string | undefined {
  const { state } = ports.store;
  const named = requested ?? (ports.env.RSTACK_RUN_ID || undefined);
  if (named !== undefined) {
    const instead = 'Name none for the current run. `rstack runs` lists them.';
    if (!isRun(ports, named))
      throw new Error(`This project has no run ${JSON.stringify(clip(named, 220))}. ${instead}`);
    return named;
  }
  const pinned = pinnedRun(ports);
  if (pinned) return pinned;
  return state
    .list(RUNS_FOLDER)
    .sort()
    .findLast((id) => isRun(ports, id));
}

/** With several runs and nothing that names one, a sign-off must not guess. */
export function isAmbiguous(ports: Ports, requested: string | undefined): boolean {
  if (requested ?? (ports.env.RSTACK_RUN_ID || pinnedRun(ports))) return false;
  return listRuns(ports).length > 1;
}

/** Oldest first. */
export function listRuns(ports: Ports): string[] {
  return ports.store.state
    .list(RUNS_FOLDER)
    .sort()
    .filter((id) => isRun(ports, id));
}

function pinnedRun(ports: Ports): string | undefined {
  return pinIn(ports, ports.store.state, SESSION_FILE) ?? removedWithItsPin(ports);
}

/** `git clean` takes the pin with the run. An unfinished run stays current, so that a person is asked about it. */
function removedWithItsPin(ports: Ports): string | undefined {
  const id = pinIn(ports, ports.store.vault, sealedPath(SESSION_FILE));
  const manifest = id !== undefined && isRemoved(ports, id) ? acceptedManifest(ports, id) : undefined;
  return manifest && !hasEnded({ manifest }) ? id : undefined;
}

function pinIn(ports: Ports, folder: Folder, path: string): string | undefined {
  const pinned = valueOf(readStored(ports, folder, path, { format: sessionPinFormat }))?.run_id;
  return pinned !== undefined && isRun(ports, pinned) ? pinned : undefined;
}

/** A run whose manifest was deleted is still a run, until a person keeps the deletion. */
function isRun({ store }: Ports, id: string): boolean {
  const manifest = runFile(id, 'manifest.json');
  return (
    runIdFormat.validate(id) && (store.state.size(manifest) ?? store.vault.size(sealedPath(manifest))) !== undefined
  );
}
