// For a person who builds a task.
import { contractFromReport } from '../core/checks/contract.ts';
import { blankOf } from '../core/formats/blank.ts';
import { runFile } from '../core/formats/layout.ts';
import { toJson, type Problem } from '../core/formats/reading.ts';
import { HARNESS_STAGES, STAGE_FORMATS } from '../core/formats/stage-formats.ts';
import { PERSON } from '../core/packet/hand-in.ts';
import type { Refusal } from '../core/refusal.ts';
import { stageArtifact, type StageId } from '../core/run/stages.ts';
import type { Ports } from './ports.ts';
import { changeRun } from './state/change.ts';
import { readStored, shownPath } from './state/files.ts';
import type { ContractSource } from './validation/examine.ts';

/** A person gives one sentence. With no change since the claim, they did the work before claiming it. */
export function contractByHand(summary: string): ContractSource {
  return (task, changes) => {
    const files = changes.length ? changes.map(({ path }) => path) : (task.before_claim?.files ?? []);
    const evidence = files.length ? files : task.stage_artifacts.flatMap(({ artifact_path }) => artifact_path ?? []);
    const contract = contractFromReport(task, { status: 'PASS', summary, files: evidence, testsRun: [] });
    return { ...contract, files_modified: files, agent: PERSON, harness: PERSON };
  };
}

/** Gives each artifact that the builder owes a blank form, unless it exists. Returns their paths in the state folder. */
export function prepareForms(ports: Ports, runId: string, stages: readonly StageId[]): Promise<string[] | Refusal> {
  return changeRun(ports, runId, (draft) =>
    owed(stages).map((stage) => {
      const path = runFile(runId, stageArtifact(stage));
      const missing = ports.store.state.size(path) === undefined;
      if (missing) draft.write(stageArtifact(stage), toJson(blankOf(STAGE_FORMATS[stage].schema)));
      return path;
    }),
  );
}

/** What is still wrong with those artifacts, so that a form handed in half-filled costs no attempt. */
export function unfinishedForms(ports: Ports, runId: string, stages: readonly StageId[]): Problem[] {
  const { state } = ports.store;
  return owed(stages).flatMap((stage) => {
    const path = runFile(runId, stageArtifact(stage));
    const reading = readStored(ports, state, path, { format: STAGE_FORMATS[stage] });
    if (reading.state === 'missing') return [{ file: shownPath(ports, state, path), message: 'is not written' }];
    return reading.state === 'unreadable' ? [reading.problem] : [];
  });
}

function owed(stages: readonly StageId[]): StageId[] {
  return stages.filter((stage) => !HARNESS_STAGES.includes(stage));
}
