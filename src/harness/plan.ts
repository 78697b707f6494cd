import { PLAN_GATE } from '../core/approvals/names.ts';
import type { TasksFile } from '../core/formats/run.schema.ts';
import { refuse, type Refusal } from '../core/refusal.ts';
import { carryOver, planTasks, type PlanInput } from '../core/run/lanes.ts';
import { renderPlan } from '../core/run/plan-text.ts';
import { tasksOf } from '../core/run/run.ts';
import type { Ports } from './ports.ts';
import { changeRun } from './state/change.ts';
import { shownRunFolder } from './state/files.ts';
import { projectTestCommand } from './test-command.ts';

export type PlanRequest = Pick<PlanInput, 'approach'> & Partial<Omit<PlanInput, 'goal'>> & { runId?: string };

/** Writes plan.md and tasks.json. Each revision has new bytes, so planning again reopens the plan's gate. */
export function planRun(ports: Ports, request: PlanRequest): Promise<TasksFile | Refusal> {
  return changeRun(ports, request.runId, (draft) => {
    const { run } = draft;
    if (run.manifest.status === 'DONE') return refuse('run_done', 'This run is done. Start another for more work.');
    const { profile, workflow } = run.settings;
    const input: PlanInput = {
      goal: run.manifest.goal,
      lane: request.lane ?? 'quick',
      approach: request.approach,
      acceptanceCriteria: request.acceptanceCriteria ?? [],
      steps: request.steps ?? [],
      constraints: request.constraints ?? [],
    };
    const plan: TasksFile = {
      ...run.plan,
      run_id: run.id,
      profile,
      workflow,
      lane: input.lane,
      revision: (run.plan?.revision ?? 0) + 1,
      test_command: projectTestCommand(ports, run.settings),
      tasks: carryOver(planTasks(input, shownRunFolder(ports, run.id)), tasksOf(run)),
    };
    draft.setPlan(plan);
    draft.write(PLAN_GATE, renderPlan(input, plan));
    draft.event('plan_created', { task_count: plan.tasks.length, lane: plan.lane, profile, workflow });
    return plan;
  });
}
