import { stagesOf, tasksOf, type Run } from '../run/run.ts';
import { STAGE_IDS, STAGES, type StageId } from '../run/stages.ts';
import type { TaskStatus } from '../run/vocabulary.ts';
import type { RunActivity, Usage } from './activity.schema.ts';
import { addUsage, NO_USAGE, usageOfTask } from './activity.ts';

export interface StageReport {
  id: StageId;
  title: string;
  /** `OUTSIDE_LANE`: the plan has no task for it. */
  status: TaskStatus | 'OUTSIDE_LANE';
  taskIds: string[];
  /** A task that covers several stages is shared evenly among them. */
  usage: Usage;
}

/** Of a stage's tasks, the one that most needs attention speaks for the stage. */
const MOST_URGENT_FIRST: readonly TaskStatus[] = [
  'BLOCKED',
  'NEEDS_CONTEXT',
  'FAIL',
  'IN_PROGRESS',
  'READY',
  'PENDING',
];

export function reportStages(run: Run, activity: RunActivity): StageReport[] {
  return STAGE_IDS.map((id) => {
    const tasks = tasksOf(run).filter((task) => stagesOf(task).includes(id));
    const usage = { ...NO_USAGE };
    for (const task of tasks) addUsage(usage, usageOfTask(activity, task.id), 1 / stagesOf(task).length);
    const unfinished = MOST_URGENT_FIRST.find((status) => tasks.some((task) => task.status === status));
    const withoutTasks = run.plan ? 'OUTSIDE_LANE' : 'PENDING';
    return {
      id,
      title: STAGES[id].title,
      status: tasks.length ? (unfinished ?? 'PASS') : withoutTasks,
      taskIds: tasks.map((task) => task.id),
      usage,
    };
  });
}
