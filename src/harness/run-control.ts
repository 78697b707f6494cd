import { RUN_FILES } from '../core/formats/governing.ts';
import { runFile, SESSION_FILE } from '../core/formats/layout.ts';
import { toJson } from '../core/formats/reading.ts';
import type { Request } from '../core/formats/requests.schema.ts';
import type { Manifest } from '../core/formats/run.schema.ts';
import { refuse, type Refusal } from '../core/refusal.ts';
import { refuseAsNotOpen } from '../core/run/run.ts';
import type { Ports } from './ports.ts';
import { applyControl, controlRequest, type RunControl } from './requests/run-control.ts';
import { changeEvenIfShut, changeRun } from './state/change.ts';
import { readStored, valueOf } from './state/files.ts';
import { listRuns } from './state/select-run.ts';

/** Pausing and closing loosen governance, so they raise a request. Resuming does not, so it is simply done. */
export function askToChangeRun(
  ports: Ports,
  control: RunControl,
  runId?: string,
): Promise<Request | undefined | Refusal> {
  return changeRun(ports, runId, (draft, change) => {
    const { run } = draft;
    const { paused = false, closed, status } = run.manifest;
    if (closed || status === 'DONE' || (paused && control === 'pause')) return refuseAsNotOpen(run);
    if (control === 'resume') {
      if (!paused) return refuse('run_not_paused', 'This run is not paused.');
      applyControl(draft, control);
      return undefined;
    }
    const request = controlRequest(run, control);
    change.raise(request);
    return request;
  });
}

/** Makes a run the current one. Pinning a finished run frees agents from the open one, so only a person may. */
export function pinRun(ports: Ports, runId: string): Promise<void> {
  return changeEvenIfShut(ports, runId, ({ tx }) =>
    tx.state.write(SESSION_FILE, toJson({ run_id: runId, ts: ports.now() })),
  );
}

/** Newest first. The manifest is absent where it cannot be read. */
export function recentRuns(ports: Ports, most: number): { id: string; manifest: Manifest | undefined }[] {
  const file = RUN_FILES.manifest;
  return listRuns(ports)
    .slice(-most)
    .reverse()
    .map((id) => ({ id, manifest: valueOf(readStored(ports, ports.store.state, runFile(id, file.path), file)) }));
}
