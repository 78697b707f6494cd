import { describeProblem } from '../formats/reading.ts';
import { HARNESS_STAGES, STAGE_FORMATS } from '../formats/stage-formats.ts';
import { exampleOf } from '../packet/outline.ts';
import { stagesOf } from '../run/run.ts';
import { stageArtifact, type StageId } from '../run/stages.ts';
import { observed, type Attempt, type Check } from './check.ts';

export function checkArtifacts(attempt: Attempt): Check[] {
  return stagesOf(attempt.task)
    .filter((stage) => !HARNESS_STAGES.includes(stage))
    .map((stage) => artifactCheck(attempt, stage, `stage_artifact_${stage}`));
}

export function artifactCheck({ task, artifacts }: Attempt, stage: StageId, name: string): Check {
  const file = task.output_dir.replace(/tasks\/[^/]+$/, stageArtifact(stage));
  const reading = artifacts[stage] ?? { state: 'missing' };
  if (reading.state === 'valid') {
    const placeholders = textsIn(exampleOf(STAGE_FORMATS[stage].schema));
    const unfilled = textsIn(reading.value).find((text) => placeholders.includes(text));
    return unfilled
      ? { ...observed(name, false, `It still holds the packet's placeholder ${unfilled}.`), file }
      : observed(name, true, `${stageArtifact(stage)} fits its schema.`);
  }
  if (reading.state === 'missing') return observed(name, false, `There is no ${file}.`);
  return { ...observed(name, false, describeProblem(reading.problem)), file, line: reading.problem.line };
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
