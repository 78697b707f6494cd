import type { Task } from '../formats/run.schema.ts';
import { attemptsOf, tasksOf, writesSource, type Run } from './run.ts';

/** Fits a new plan onto a run. Finished work stays, no attempt is given back, and no earlier change is hidden. */
export function carryOver(planned: readonly Task[], run: Run): Task[] {
  const earlier = tasksOf(run);
  const dropped = earlier.filter(({ id }) => !planned.some((task) => task.id === id));
  const tasks = planned.map((task): Task => {
    const before = earlier.find(({ id }) => id === task.id);
    if (!before) return task;
    if (before.status === 'PASS') return before;
    return { ...before, ...task, status: before.status };
  });

  // Source that a dropped task has touched is still in the tree. The next task that writes source answers for it.
  const begun = dropped.find((task) => task.status !== 'PASS' && writesSource(task) && attemptsOf(run, task) > 0);
  const heir = tasks.find((task) => task.status !== 'PASS' && writesSource(task));
  const inherit = (task: Task): Task =>
    begun && task === heir
      ? {
          ...begun,
          ...task,
          attempts: Math.max(attemptsOf(run, begun), attemptsOf(run, task)),
          resumes: begun.status === 'IN_PROGRESS' || begun.resumes,
          _claim: task._claim,
        }
      : task;
  return [...dropped.filter(({ status }) => status === 'PASS'), ...tasks.map(inherit)];
}
