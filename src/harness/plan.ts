import { PLAN_GATE } from '../core/approvals/names.ts';
import { detectTestCommand } from '../core/checks/test-command.ts';
import type { TasksFile } from '../core/formats/run.schema.ts';
import type { Refusal } from '../core/refusal.ts';
import { outlineTasks, releaseGatesOf, toTask, type PlanInput, type TaskOutline } from '../core/run/lanes.ts';
import { PACK_FRAMEWORKS, PROFILE_DEFAULTS } from '../core/run/profiles.ts';
import { carryOver } from '../core/run/replan.ts';
import { renderPlan } from '../core/run/plan-text.ts';
import { findTask, isOpen, refuseAsNotOpen, tasksOf, type Run } from '../core/run/run.ts';
import type { Ports } from './ports.ts';
import { changeRun } from './state/change.ts';
import { shownRunFolder } from './state/files.ts';
import { proposedTestCommand, viewProject } from './state/project.ts';
import { projectTestCommand } from './test-command.ts';

type PlanRequest = Pick<PlanInput, 'approach'> & Partial<Omit<PlanInput, 'goal'>> & { runId?: string };

/** Writes plan.md and tasks.json. Each revision has new bytes, so planning again reopens the plan's gate. */
export async function planRun(ports: Ports, request: PlanRequest): Promise<TasksFile | Refusal> {
  const seen = await viewProject(ports, request.runId, ({ run }) => run);
  const before = seen && isOpen(seen) && !seen.plan ? await beforeTheWork(ports, seen) : undefined;
  return changeRun(ports, seen?.id, (draft, change) => {
    const { run } = draft;
    if (!isOpen(run)) return refuseAsNotOpen(run);
    const { profile, workflow } = run.settings;
    const input: PlanInput = {
      goal: run.manifest.goal,
      lane: request.lane ?? run.plan?.lane ?? PROFILE_DEFAULTS[profile].lane,
      approach: request.approach,
      acceptanceCriteria: request.acceptanceCriteria ?? [],
      steps: request.steps ?? [],
      constraints: request.constraints ?? [],
      domains: request.domains ?? [],
    };
    const finished = tasksOf(run).filter(({ status }) => status === 'PASS');
    const tasks = outlineTasks(input, finished).map((outline) =>
      toTask(withFrameworks(outline, run.settings.packs), shownRunFolder(ports, run.id)),
    );
    const plan: TasksFile = {
      ...before,
      ...run.plan,
      run_id: run.id,
      profile,
      workflow,
      lane: input.lane,
      revision: (run.plan?.revision ?? 0) + 1,
      release_gates: releaseGatesOf(input.lane),
      test_command: proposedTestCommand(change.project) ?? projectTestCommand(ports, run.settings),
      detected_command: detectTestCommand(ports.project, ports.windows),
      tasks: carryOver(tasks, run),
    };
    draft.setPlan(plan);
    draft.write(PLAN_GATE, renderPlan(input, plan, run.manifest));
    // A question about a task that is gone would hold up the run for nothing.
    change.withdraw(({ runId, taskId }) => runId === run.id && taskId !== undefined && !findTask(draft.run, taskId));
    draft.event('plan_created', { task_count: plan.tasks.length, lane: plan.lane, profile, workflow });
    return plan;
  });
}

/** So that edits made before the first claim are seen, those that an unfinished run left included. */
async function beforeTheWork({ workTree }: Ports, { manifest }: Run): Promise<Partial<TasksFile>> {
  const [now, first_head] = await Promise.all([workTree.snapshot({ afresh: true }), workTree.head()]);
  const { base_tree, base_head, files = [] } = manifest.follows_unfinished ?? {};
  if (!base_tree || !workTree.has(base_tree)) return { first_tree: now, first_head, last_tree: now };
  return { first_tree: base_tree, first_head: base_head, last_tree: await workTree.graft(now, base_tree, files) };
}

function withFrameworks(outline: TaskOutline, packs: string[]): TaskOutline {
  if (!outline.stages.includes('13-compliance-checker')) return outline;
  const criteria = packs
    .flatMap((pack) => PACK_FRAMEWORKS[pack] ?? [])
    .map((name) => `The compliance report assesses ${name}.`);
  return { ...outline, acceptance_criteria: criteria };
}
