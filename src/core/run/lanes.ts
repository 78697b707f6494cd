import { PLAN_GATE, RELEASE_GATE } from '../approvals/names.ts';
import type { Task } from '../formats/run.schema.ts';
import { clip, oneLine } from '../text.ts';
import { MISSIONS, type Mission, type MissionId } from './missions.ts';
import { stageArtifact, STAGES, type StageId } from './stages.ts';
import type { Lane } from './vocabulary.ts';

export interface PlanInput {
  goal: string;
  lane: Lane;
  approach: string;
  acceptanceCriteria: string[];
  steps: string[];
  constraints: string[];
  domains: string[];
}

export interface TaskOutline extends Omit<Task, 'status' | 'stage_artifacts' | 'output_dir'> {
  stages: readonly StageId[];
}

const QUICK_TASK = '001-change';
const SUMMARY_TASK = '007-summary';
const IMPLEMENTATION = '004-implementation';
/** With its other tasks, a plan then has at most 13, whose packets can share 66,000 characters and still be whole. */
const MOST_STEP_TASKS = { standard: 9, full: 6 };
const DESIGN_GATES = [PLAN_GATE, 'requirements.json', 'architecture.md'];
export const CHANGE_STAGES: readonly StageId[] = ['07-code', '08-testing'];
export const KNOWN_TASK_IDS = [QUICK_TASK, SUMMARY_TASK, ...Object.keys(MISSIONS)];

/** @param finished Tasks that have passed. Steps that they completed are not planned again. */
export function outlineTasks(input: PlanInput, finished: readonly Task[]): TaskOutline[] {
  if (input.lane === 'quick') {
    const id = freeId(QUICK_TASK, finished);
    return [{ ...sourceWork(input, input.goal, input.steps), id, stages: CHANGE_STAGES, gates: [PLAN_GATE] }];
  }
  const full = input.lane === 'full';
  const mission = (id: MissionId, gates: string[], standardStage?: StageId): TaskOutline => {
    const { title, brief, stages, spec, writesSource = false }: Mission = MISSIONS[id];
    const description = describe(input, brief);
    return {
      id,
      title,
      description,
      spec,
      gates,
      stages: full || !standardStage ? stages : [standardStage],
      writes_source: writesSource,
      domains: input.domains,
    };
  };
  const core = [
    { ...mission('002-requirements', [PLAN_GATE], '02-requirements'), acceptance_criteria: input.acceptanceCriteria },
    mission('003-architecture', [PLAN_GATE, 'requirements.json'], '06-architecture'),
    ...implementationSteps(input, mission(IMPLEMENTATION, DESIGN_GATES), finished),
    { ...mission('005-testing', DESIGN_GATES), acceptance_criteria: input.acceptanceCriteria },
  ];
  if (!full) {
    const summary = {
      id: SUMMARY_TASK,
      title: 'Sum it up',
      description: 'Sum up what was delivered.',
      writes_source: false,
    };
    return inSequence([...core, { ...mission('007-documentation', DESIGN_GATES, '10-summary'), ...summary }]);
  }
  const sideBySide = (['006-security-review', '007-documentation'] as const).map((id) => ({
    ...mission(id, DESIGN_GATES),
    depends_on: ['005-testing'],
  }));
  return [
    ...inSequence([mission('001-product-clarification', [PLAN_GATE]), ...core]),
    ...sideBySide,
    { ...mission('008-release-readiness', DESIGN_GATES), depends_on: sideBySide.map(({ id }) => id) },
  ];
}

export function releaseGatesOf(lane: Lane): string[] {
  return lane === 'quick' ? [] : [...DESIGN_GATES, RELEASE_GATE];
}

/** The gates of a task that another implementation planned, which does not list them. */
export function impliedGates(stages: readonly StageId[]): string[] {
  if (stages.some((stage) => stage === '06-architecture')) return DESIGN_GATES.slice(0, 2);
  return stages.some((stage) => stage >= '07-code') ? DESIGN_GATES : [PLAN_GATE];
}

/** @param runFolder The run's folder, relative to the project. */
export function toTask({ stages, ...outline }: TaskOutline, runFolder: string): Task {
  return {
    ...outline,
    status: 'PENDING',
    stage_artifacts: stages.map((stage) => ({
      stage_id: stage,
      artifact: STAGES[stage].artifact,
      artifact_path: `${runFolder}/${stageArtifact(stage)}`,
    })),
    output_dir: `${runFolder}/tasks/${outline.id}`,
  };
}

export function freeId(base: string, taken: readonly { id: string }[]): string {
  let id = base;
  for (let number = 2; taken.some((task) => task.id === id); number++) id = `${base}-${number}`;
  return id;
}

function implementationSteps(input: PlanInput, mission: TaskOutline, finished: readonly Task[]): TaskOutline[] {
  if (!input.steps.length) return [{ ...mission, acceptance_criteria: input.acceptanceCriteria }];
  const outlines: TaskOutline[] = [];
  for (const { steps, title } of groupSteps(input)) {
    // Titles are cut short, so two steps can share one.
    const done = finished.find(
      ({ id, title: was, description = '' }) =>
        id.startsWith(IMPLEMENTATION) &&
        was === title &&
        steps.every((step) => description.includes(step)) &&
        !outlines.some((other) => other.id === id),
    );
    const id = done?.id ?? freeId(IMPLEMENTATION, [...finished, ...outlines]);
    outlines.push({ ...mission, ...sourceWork(input, title, steps), id });
  }
  return outlines;
}

/** The steps of each implementation task. Beyond the lane's limit, neighbours share a task. `first` counts from 1. */
export function groupSteps({ lane, steps }: PlanInput): { steps: string[]; first: number; title: string }[] {
  const count = Math.min(steps.length, lane === 'full' ? MOST_STEP_TASKS.full : MOST_STEP_TASKS.standard);
  const startOf = (group: number) => Math.ceil((group * steps.length) / count);
  return Array.from({ length: count }, (_, group) => {
    const own = steps.slice(startOf(group), startOf(group + 1));
    return { steps: own, first: startOf(group) + 1, title: asTaskTitle(own.join('; ')) };
  });
}

function asTaskTitle(work: string): string {
  return clip(oneLine(work), 100);
}

function sourceWork(input: PlanInput, title: string, steps: string[]) {
  const listed =
    steps.length === 1 ? `This task: ${steps.join()}` : steps.map((step, index) => `${index + 1}. ${step}`).join('\n');
  return {
    title: asTaskTitle(title),
    description: describe(input, listed),
    acceptance_criteria: input.acceptanceCriteria,
    domains: input.domains,
    writes_source: true,
  };
}

/** The task's own work comes first, since a packet may cut the end. */
function describe({ approach, constraints }: PlanInput, work: string): string {
  return [work, ...constraints.map((constraint) => `Constraint: ${constraint}`), `Approach: ${approach.trim()}`]
    .filter(Boolean)
    .join('\n');
}

function inSequence(outlines: TaskOutline[]): TaskOutline[] {
  return outlines.map((outline, index) => ({
    ...outline,
    depends_on: outlines.slice(Math.max(0, index - 1), index).map(({ id }) => id),
  }));
}
