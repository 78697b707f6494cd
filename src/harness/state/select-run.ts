import { runIdFormat, sessionPinFormat } from '#formats';
import { runFile, RUNS_FOLDER, SESSION_FILE } from '../../core/formats/layout.ts';
import { clip } from '../../core/text.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from './files.ts';

/** The run that was asked for, else the pinned one, else the newest. Throws if the one asked for does not exist. */
export function selectRun(ports: Ports, requested: string | undefined): string | undefined {
  const { state } = ports.store;
  const named = requested ?? (ports.env.RSTACK_RUN_ID || undefined);
  if (named !== undefined) {
    if (!isRun(ports, named)) throw new Error(`This project has no run ${JSON.stringify(clip(named, 220))}.`);
    return named;
  }
  const pinned = valueOf(readStored(ports, state, SESSION_FILE, { format: sessionPinFormat }))?.run_id;
  if (pinned !== undefined && isRun(ports, pinned)) return pinned;
  return state
    .list(RUNS_FOLDER)
    .sort()
    .findLast((id) => isRun(ports, id));
}

function isRun({ store }: Ports, id: string): boolean {
  return runIdFormat.validate(id) && store.state.size(runFile(id, 'manifest.json')) !== undefined;
}
