import type { ApprovalRecord } from '../formats/approvals.schema.ts';
import type { Decision } from '../formats/decisions.schema.ts';
import type { Task } from '../formats/run.schema.ts';
import { missingApprovals, needsOverride, unspentOverride } from './gates.ts';
import { blockingDecisions } from './readiness.ts';
import { claimedTasks, findTask, isOpen, stagesOf, tasksOf, writesSource, type Run } from './run.ts';
import { unapprovedOverspend, type Overspend } from './spending.ts';
import type { TaskStatus } from './vocabulary.ts';

type ClaimDecision =
  | { outcome: 'nothing-to-claim' }
  | { outcome: 'already-claimed'; task: Task }
  | { outcome: 'needs-override'; task: Task }
  | { outcome: 'needs-approvals'; task: Task; missing: string[] }
  | { outcome: 'needs-decisions'; task: Task; decisions: Decision[] }
  | { outcome: 'over-budget'; task: Task; overspend: Overspend }
  | { outcome: 'granted'; task: Task; override: ApprovalRecord | undefined };

/** Failures come first, so that the retry budget bites where the trouble is. */
const CLAIM_ORDER: readonly (readonly TaskStatus[])[] = [['FAIL'], ['BLOCKED'], ['PENDING', 'READY']];

/**
 * What a claim would do now. The claim itself, the inbox and the next action all ask this one function.
 * @param taskId One of `readyTasks`, to work beside a task that is already claimed.
 */
export function decideClaim(run: Run, taskId?: string): ClaimDecision {
  const task = [...claimedTasks(run), ...readyTasks(run)].find(({ id }) => id === (taskId ?? id));
  if (!task || !isOpen(run)) return { outcome: 'nothing-to-claim' };
  const claimed = task.status === 'IN_PROGRESS';

  const overrideNeeded = !claimed && needsOverride(run, task);
  const override = overrideNeeded ? unspentOverride(run, task) : undefined;
  if (overrideNeeded && !override) return { outcome: 'needs-override', task };

  // Checked for a claimed task too: in mid-task an edit may reopen a gate, or a decision may be raised.
  const missing = missingApprovals(run, task);
  if (missing.length) return { outcome: 'needs-approvals', task, missing };
  const decisions = blockingDecisions(run, stagesOf(task));
  if (decisions.length) return { outcome: 'needs-decisions', task, decisions };
  if (claimed) return { outcome: 'already-claimed', task };

  const overspend = unapprovedOverspend(run);
  return overspend ? { outcome: 'over-budget', task, overspend } : { outcome: 'granted', task, override };
}

/** The unclaimed tasks whose dependencies have passed, in the order of claiming. */
export function readyTasks(run: Run): Task[] {
  const tasks = tasksOf(run);
  // Two tasks that wrote source at once would each be charged with the other's changes.
  const writer = tasks.find((task) => writesSource(task) && ['IN_PROGRESS', 'NEEDS_CONTEXT'].includes(task.status));
  const waitsFor = (task: Task) =>
    (task.depends_on ?? []).some((id) => (findTask(run, id)?.status ?? 'PASS') !== 'PASS');
  const free = tasks.filter((task) => !waitsFor(task) && !(writer && writesSource(task)));
  return CLAIM_ORDER.flatMap((statuses) => free.filter(({ status }) => statuses.includes(status)));
}
