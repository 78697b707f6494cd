import { raisedRequestsFormat, sealedProjectFormat } from '#formats';
import { runFile, RUNS_FOLDER } from '../../core/formats/layout.ts';
import { toJson, type Problem } from '../../core/formats/reading.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Run } from '../../core/run/run.ts';
import type { Settings } from '../../core/run/settings.ts';
import { TEST_COMMAND_SETTING } from '../../core/run/strictness.ts';
import { ownTurn } from '../pace.ts';
import type { Ports } from '../ports.ts';
import { loadRunFiles, type RunChange } from '../seal/load-run-files.ts';
import { loadSettings, type Loading, type SettingsChange } from '../seal/load-settings.ts';
import { applySealUpdates, SEALED_PROJECT, type SealUpdates } from '../seal/seal.ts';
import { readStored, valueOf } from './files.ts';
import { assembleRun } from './load-run.ts';
import { RUN_LOG } from './run-log.ts';
import { selectRun } from './select-run.ts';
import { catchUp } from './tally.ts';

/** The state that use cases decide on: what was last accepted, whatever the files say now. */
export interface Project {
  settings: Settings;
  run: Run | undefined;
  /** Requests that were asked for, as against those that follow from the run's state. */
  raised: Request[];
  /** Unreadable files. While there are any, every gate is shut. */
  problems: Problem[];
  /** So it is while the run's files differ from the seal. */
  runChange: RunChange | undefined;
  settingsChange: SettingsChange | undefined;
  /** What can be accepted without asking, and is not yet in the seal. */
  sealUpdates: SealUpdates;
}

export const RAISED_REQUESTS_FILE = 'requests.json';

/** Looks at the project without changing any of its files. */
export async function viewProject<T>(
  ports: Ports,
  runId: string | undefined,
  look: (project: Project) => T,
): Promise<T> {
  await prepareRun(ports, runId);
  const seen = await ports.store.read(() => {
    const project = loadProject(ports, runId);
    const mustSeal = project.sealUpdates.size > 0 && ports.store.state.list('.').length > 0;
    return mustSeal ? undefined : { value: look(project) };
  });
  if (seen) return seen.value;
  return ports.store.transact((tx) => {
    const project = loadProject(ports, runId);
    applySealUpdates(tx, project.sealUpdates);
    return look(project);
  });
}

/** Does the reading that may take long, so that loading is quick. Returns the selected run's id. */
export async function prepareRun(ports: Ports, requested: string | undefined): Promise<string | undefined> {
  const runId = selectRun(ports, requested);
  if (runId) await catchUp(ports, runFile(runId, 'events.jsonl'), RUN_LOG);
  await ownTurn();
  return runId;
}

export function loadProject(ports: Ports, requested: string | undefined): Project {
  const { state, vault } = ports.store;
  const loading: Loading = { problems: [], updates: new Map() };
  const { problems, updates } = loading;

  const sealed = readStored(ports, vault, SEALED_PROJECT, { format: sealedProjectFormat });
  const firstSight = sealed.state === 'missing';
  const foundRuns = valueOf(sealed, problems)?.found_runs ?? (firstSight ? state.list(RUNS_FOLDER) : []);
  const { settings, change: settingsChange } = loadSettings(ports, firstSight, loading);
  // Until its settings can be read, a project has not been seen.
  const unseen = firstSight && problems.length > 0;
  if (firstSight) updates.set(SEALED_PROJECT, toJson({ found_runs: foundRuns }));

  const id = selectRun(ports, requested);
  const files = id === undefined ? undefined : loadRunFiles(ports, id, foundRuns.includes(id), loading);
  const run =
    id && files
      ? assembleRun(ports, id, files, { ...loading, settings, settingsUnconfirmed: settingsChange !== undefined })
      : undefined;
  const raised = valueOf(readStored(ports, vault, RAISED_REQUESTS_FILE, { format: raisedRequestsFormat }), problems);
  if (unseen) updates.clear();
  return {
    settings,
    run,
    raised: raised ?? [],
    problems,
    runChange: files?.change,
    settingsChange,
    sealUpdates: updates,
  };
}

/** A test command that the settings name and no person has confirmed. */
export function proposedTestCommand({ settingsChange }: Project): string | undefined {
  const command = settingsChange?.loosenings.find(({ setting }) => setting === TEST_COMMAND_SETTING)?.to;
  return typeof command === 'string' ? command : undefined;
}
