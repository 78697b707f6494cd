import { attemptsOf, tasksOf, type Run } from './run.ts';
import type { RunStatus } from './vocabulary.ts';

/** The status that follows from a run's tasks. Every change to a run stamps it on the manifest. */
export function deriveStatus(run: Run): RunStatus {
  const tasks = tasksOf(run);
  if (!tasks.length) return run.manifest.status;
  if (tasks.every(({ status }) => status === 'PASS')) return 'DONE';
  if (tasks.some(({ status }) => status === 'BLOCKED')) return 'BLOCKED';
  return tasks.some((task) => attemptsOf(run, task) > 0) ? 'IN_PROGRESS' : 'PLANNED';
}
