import { PLAN_GATE } from '../approvals/names.ts';
import type { Task } from '../formats/run.schema.ts';
import { clip, oneLine } from '../text.ts';
import { stageArtifact, STAGES, type StageId } from './stages.ts';
import type { Lane } from './vocabulary.ts';

export interface PlanInput {
  goal: string;
  lane: Lane;
  approach: string;
  acceptanceCriteria: string[];
  steps: string[];
  constraints: string[];
}

interface TaskOutline extends Pick<Task, 'id' | 'title' | 'gates' | 'depends_on' | 'writes_source'> {
  stages: StageId[];
}

const OUTLINES: Record<Lane, (input: PlanInput) => TaskOutline[]> = {
  quick: ({ goal }) => [
    {
      id: '001-change',
      title: clip(oneLine(goal), 100),
      stages: ['07-code', '08-testing'],
      gates: [PLAN_GATE],
      writes_source: true,
    },
  ],
};

/** @param runFolder The run's folder, relative to the project. */
export function planTasks(input: PlanInput, runFolder: string): Task[] {
  return OUTLINES[input.lane](input).map(({ stages, ...outline }) => ({
    ...outline,
    status: 'PENDING',
    description: [input.approach, ...input.steps.map((step, index) => `${index + 1}. ${step}`), ...input.constraints]
      .map((line) => line.trim())
      .join('\n'),
    acceptance_criteria: input.acceptanceCriteria,
    stage_artifacts: stages.map((stage) => ({
      stage_id: stage,
      artifact: STAGES[stage].artifact,
      artifact_path: `${runFolder}/${stageArtifact(stage)}`,
    })),
    output_dir: `${runFolder}/tasks/${outline.id}`,
  }));
}

/** Planning again gives back no attempt and hides no earlier change. */
export function carryOver(planned: Task[], earlier: Task[]): Task[] {
  return planned.map((task) => {
    const before = earlier.find(({ id }) => id === task.id);
    return before ? { ...before, ...task, status: before.status } : task;
  });
}
