// What a person can browse beyond the status. Each is read only when it is asked for.
import { validatorContractFormat } from '#formats';
import type { ValidatorContract } from '../core/formats/contracts.schema.ts';
import { attemptFile, runFile } from '../core/formats/layout.ts';
import type { Manifest } from '../core/formats/run.schema.ts';
import { STAGE_IDS, stageArtifact, STAGES } from '../core/run/stages.ts';
import { checkTitle } from '../protocol/check-titles.ts';
import type { AttemptView, CheckView, FileView, RunHeading, RunView } from '../protocol/views.ts';
import type { Ports } from './ports.ts';
import { recentRuns } from './run-control.ts';
import { readStored, valueOf } from './state/files.ts';
import { listRuns } from './state/select-run.ts';

/** The newest runs first. Only their manifests are read. */
export function listRunHeadings(ports: Ports, limit: number): { runs: RunHeading[]; total: number } {
  const runs = recentRuns(ports, limit).map(({ id, manifest }) => ({
    id,
    goal: manifest?.goal ?? id,
    status: manifest ? standingOf(manifest) : 'UNREADABLE',
    started: manifest?.created_at,
  }));
  return { runs, total: runs.length < limit ? runs.length : listRuns(ports).length };
}

export function standingOf({ status, paused, closed }: Manifest): RunView['standing'] {
  return closed ? 'CLOSED' : paused ? 'PAUSED' : status;
}

/** The run's documents, then the artifact of each stage that has one. */
export function listArtifacts({ store: { state } }: Ports, runId: string): FileView[] {
  const filesIn = (folder: string) =>
    state
      .list(runFile(runId, folder))
      .filter((name) => /\.(md|json|html)$/.test(name))
      .sort()
      .map((name) => ({ title: name, path: runFile(runId, `${folder}/${name}`) }));
  const ofStages = STAGE_IDS.map((id) => ({ title: STAGES[id].title, path: runFile(runId, stageArtifact(id)) }));
  return [...filesIn('specs'), ...filesIn('artifacts'), ...ofStages.filter(({ path }) => state.size(path))];
}

const ATTEMPT_FILES = {
  'prompt.md': 'Packet',
  'builder.json': 'Contract',
  'tests.log': 'Test output',
  'validation.json': 'Verdict',
};

export function readAttempt(ports: Ports, runId: string, taskId: string, attempt: number): AttemptView {
  const { state } = ports.store;
  const pathOf = (name: string) => attemptFile(runId, taskId, attempt, name);
  const verdict = valueOf(readStored(ports, state, pathOf('validation.json'), { format: validatorContractFormat }));
  const files = Object.entries(ATTEMPT_FILES).map(([name, title]) => ({ title, path: pathOf(name) }));
  return { status: verdict?.status, checks: checkViews(verdict), files: files.filter(({ path }) => state.size(path)) };
}

/** A check that does not say how it was established counts as unverified. */
export function checkViews(verdict: ValidatorContract | undefined): CheckView[] {
  return (verdict?.checks ?? []).map(({ name = 'check', ...check }) => ({
    status: 'WARN',
    evidence: '',
    basis: 'unverified',
    ...check,
    name,
    title: checkTitle(name),
  }));
}
