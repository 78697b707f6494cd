import {
  configFormat,
  countsFormat,
  manifestFormat,
  policyFormat,
  raisedRequestsFormat,
  tasksFileFormat,
  unauditedLedgerFormat,
} from '#formats';
import { auditLedger } from '../../core/approvals/audit.ts';
import { sha256 } from '../../core/digest.ts';
import { CONFIG_FILE, POLICY_FILE, runFile } from '../../core/formats/layout.ts';
import type { JsonFile, Problem } from '../../core/formats/reading.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Run } from '../../core/run/run.ts';
import { resolveSettings, type Settings } from '../../core/run/settings.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from './files.ts';
import { readGateFile } from './gate-files.ts';
import { selectRun } from './select-run.ts';
import { catchUp, readTally, type Tally } from './tally.ts';

/** The state that use cases decide on. */
export interface Project {
  settings: Settings;
  run: Run | undefined;
  /** Requests that were asked for, as against those that follow from the run's state. */
  raised: Request[];
  /** Unreadable files. While there are any, every gate is shut. */
  problems: Problem[];
}

export const RAISED_REQUESTS_FILE = 'requests.json';

const TASK_STARTS: Tally<Record<string, number>> = {
  name: 'starts',
  format: countsFormat,
  initial: () => ({}),
  mentions: ['task_started'],
  add(starts, { type, task_id }) {
    if (type === 'task_started' && typeof task_id === 'string') starts[task_id] = (starts[task_id] ?? 0) + 1;
  },
};

/** Looks at the project without changing it. */
export async function viewProject<T>(
  ports: Ports,
  runId: string | undefined,
  look: (project: Project) => T,
): Promise<T> {
  await prepareRun(ports, runId);
  return ports.store.read(() => look(loadProject(ports, runId)));
}

/** Does the reading that may take long, so that loading is quick. Returns the selected run's id. */
export async function prepareRun(ports: Ports, requested: string | undefined): Promise<string | undefined> {
  const runId = selectRun(ports, requested);
  if (runId) await catchUp(ports, runFile(runId, 'events.jsonl'), TASK_STARTS);
  return runId;
}

export function loadProject(ports: Ports, requested: string | undefined): Project {
  const { state, vault } = ports.store;
  const problems: Problem[] = [];
  const read = <T>(path: string, kind: JsonFile<T>) => valueOf(readStored(ports, state, path, kind), problems);

  const settings = resolveSettings(
    read(CONFIG_FILE, { format: configFormat, handEdited: true }),
    read(POLICY_FILE, { format: policyFormat, handEdited: true }),
  );
  const raised =
    valueOf(readStored(ports, vault, RAISED_REQUESTS_FILE, { format: raisedRequestsFormat }), problems) ?? [];

  const id = selectRun(ports, requested);
  const manifest = id && read(runFile(id, 'manifest.json'), { format: manifestFormat });
  if (!id || !manifest) return { settings, run: undefined, raised, problems };

  const run: Run = {
    id,
    manifest,
    settings,
    plan: read(runFile(id, 'tasks.json'), { format: tasksFileFormat }),
    ledger: auditLedger(read(runFile(id, 'approvals.json'), { format: unauditedLedgerFormat }) ?? [], id),
    startsLogged: readTally(ports, runFile(id, 'events.jsonl'), TASK_STARTS),
    digestOf(artifact) {
      const bytes = readGateFile(ports, id, artifact);
      return bytes && sha256(bytes);
    },
  };
  return { settings, run, raised, problems };
}
