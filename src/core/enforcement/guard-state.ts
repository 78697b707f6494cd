import { claimedTasks, isOpen, tasksOf, writesSource, type Run } from '../run/run.ts';
import type { Settings } from '../run/settings.ts';
import { callBudget } from './budget.ts';
import type { GuardedRun, GuardState } from './enforcement.schema.ts';

export function guardStateOf({ policy, guardrails }: Settings, run: Run | undefined, problems: string[]): GuardState {
  return {
    problems,
    allow: policy.guard?.allow ?? [],
    deny: policy.guard?.deny ?? [],
    gatesDestroying: guardrails.requireUserApprovalForDestructiveActions,
    gatesPublishing: guardrails.requireUserApprovalForPublishDeployOrForcePush,
    run: run && isOpen(run) ? guardedRun(run) : undefined,
  };
}

export function guardedRun(run: Run): GuardedRun {
  return {
    id: run.id,
    testCommand: run.plan?.test_command,
    blockedTask: tasksOf(run).find(({ status }) => status === 'BLOCKED')?.id,
    claimed: claimedTasks(run).map((task) => {
      const { limit, ...budget } = callBudget(run, task);
      return { id: task.id, writesSource: writesSource(task), callLimit: limit, ...budget };
    }),
  };
}
