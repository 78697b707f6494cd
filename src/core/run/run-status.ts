import type { Decision } from '../formats/decisions.schema.ts';
import { missingForRelease } from './gates.ts';
import { blockingDecisions } from './readiness.ts';
import { attemptsOf, isOpen, stagesOf, tasksOf, type Run } from './run.ts';
import type { RunStatus } from './vocabulary.ts';

export function allTasksPassed(run: Run): boolean {
  const tasks = tasksOf(run);
  return tasks.length > 0 && tasks.every(({ status }) => status === 'PASS');
}

/** Those raised once every task had passed, with no claim left for them to hold back. */
export function decisionsBeforeDone(run: Run): Decision[] {
  return allTasksPassed(run) ? blockingDecisions(run, tasksOf(run).flatMap(stagesOf)) : [];
}

/** All that is left is to see that the tests pass on the tree as it is now. */
export function awaitsFinalCheck(run: Run): boolean {
  return isOpen(run) && allTasksPassed(run) && !missingForRelease(run).length && !decisionsBeforeDone(run).length;
}

/** The status that follows from a run's tasks. Every change to a run stamps it on the manifest. */
export function deriveStatus(run: Run): RunStatus {
  const tasks = tasksOf(run);
  if (!tasks.length) return run.manifest.status;
  if (allTasksPassed(run)) {
    // The quick lane's only task was judged on the final tree a moment ago.
    const finalTreeTested = run.plan?.final_tree !== undefined || run.plan?.lane === 'quick';
    return run.manifest.status === 'DONE' || (finalTreeTested && awaitsFinalCheck(run)) ? 'DONE' : 'IN_PROGRESS';
  }
  if (tasks.some(({ status }) => status === 'BLOCKED')) return 'BLOCKED';
  return tasks.some((task) => attemptsOf(run, task) > 0) ? 'IN_PROGRESS' : 'PLANNED';
}
