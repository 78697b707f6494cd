import { sha256 } from '../digest.ts';
import type { Task } from '../formats/run.schema.ts';
import { stagesOf, tasksOf, type Run } from '../run/run.ts';
import { HARNESS_PREFIX, type Result } from './criteria.ts';
import type { Goal } from './goal.schema.ts';

export interface Evaluation {
  status: 'PASS' | 'RETRY' | 'ASK_USER' | 'BLOCK';
  /** The percentage of the goal's own criteria that are met. */
  score: number;
  criteria: Result[];
}

export function weigh({ min_score = 100 }: Goal, criteria: Result[]): Evaluation {
  const own = criteria.filter(({ id }) => !id.startsWith(HARNESS_PREFIX));
  const score = own.length
    ? Math.floor((1000 * own.filter(({ status }) => status === 'PASS').length) / own.length) / 10
    : 100;
  const unmet = criteria.filter(({ status }) => status !== 'PASS');
  const decide = (): Evaluation['status'] => {
    if (unmet.some(({ blocks }) => blocks)) return 'BLOCK';
    if (score >= min_score && unmet.every((result) => own.includes(result))) return 'PASS';
    // Nobody is asked to judge work that is about to be redone.
    const canRetry = unmet.some(({ status, rerun }) => status === 'FAIL' && rerun.length);
    return !canRetry && unmet.some(({ status }) => status === 'PENDING') ? 'ASK_USER' : 'RETRY';
  };
  return { status: decide(), score, criteria };
}

export function failures({ criteria }: Evaluation): Result[] {
  return criteria.filter(({ status }) => status === 'FAIL');
}

export function stagesToRerun(evaluation: Evaluation): string[] {
  return [...new Set(failures(evaluation).flatMap(({ rerun }) => rerun))].sort();
}

/** For each stage, the last task that did it; then every task that built on one of those. */
export function tasksToReopen(run: Run, stages: readonly string[]): Task[] {
  const tasks = tasksOf(run);
  const reopened = new Set(
    stages.map((stage) => tasks.findLast((task) => (stagesOf(task) as string[]).includes(stage))?.id),
  );
  for (const id of reopened) {
    for (const task of tasks) if (id && task.depends_on?.includes(id)) reopened.add(task.id);
  }
  return tasks.filter(({ id, status }) => reopened.has(id) && status === 'PASS');
}

/** Equal for two iterations that ended in the same place. Attempts are left out: spending one is not progress. */
export function progressMark(run: Run, evaluation: Evaluation | undefined): string {
  const tasks = tasksOf(run).map(({ id, status }) => [id, status]);
  return sha256(
    JSON.stringify([tasks, evaluation?.criteria.map(({ id, status, evidence }) => [id, status, evidence])]),
  );
}
