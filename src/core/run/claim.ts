import type { ApprovalRecord } from '../formats/approvals.schema.ts';
import type { Task } from '../formats/run.schema.ts';
import { missingApprovals, needsOverride, unspentOverride } from './gates.ts';
import { claimedTasks, findTask, tasksOf, type Run } from './run.ts';
import type { TaskStatus } from './vocabulary.ts';

export type ClaimDecision =
  | { outcome: 'nothing-to-claim' }
  | { outcome: 'already-claimed'; task: Task }
  | { outcome: 'needs-override'; task: Task }
  | { outcome: 'needs-approvals'; task: Task; missing: string[] }
  | { outcome: 'granted'; task: Task; override: ApprovalRecord | undefined };

/** Failures come first, so that the retry budget bites where the trouble is. */
const CLAIM_ORDER: readonly (readonly TaskStatus[])[] = [['FAIL'], ['BLOCKED'], ['PENDING', 'READY']];

/** What a claim would do now. The claim itself, the inbox and the next action all ask this one function. */
export function decideClaim(run: Run): ClaimDecision {
  const [claimed] = claimedTasks(run);
  const task = claimed ?? nextCandidate(run);
  if (!task) return { outcome: 'nothing-to-claim' };

  const overrideNeeded = !claimed && needsOverride(run, task);
  const override = overrideNeeded ? unspentOverride(run, task) : undefined;
  if (overrideNeeded && !override) return { outcome: 'needs-override', task };

  // Checked for a claimed task too: an edit to an approved file reopens its gate in mid-task.
  const missing = missingApprovals(run, task);
  if (missing.length) return { outcome: 'needs-approvals', task, missing };

  return claimed ? { outcome: 'already-claimed', task } : { outcome: 'granted', task, override };
}

function nextCandidate(run: Run): Task | undefined {
  const unblocked = tasksOf(run).filter((task) =>
    (task.depends_on ?? []).every((id) => findTask(run, id)?.status === 'PASS'),
  );
  return CLAIM_ORDER.flatMap((statuses) => unblocked.filter(({ status }) => statuses.includes(status)))[0];
}
