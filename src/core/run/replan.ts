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

  // Source that a dropped task has touched is still in the tree. The next task that writes source answers for it,
  // and where there is none, the dropped task stays.
  const begun = dropped.find((task) => hasUncheckedWork(run, task));
  const heir = tasks.find((task) => task.status !== 'PASS' && writesSource(task));
  return [
    ...dropped.filter(({ status }) => status === 'PASS'),
    ...tasks.map((task) => (begun && task === heir ? inherit(run, begun, task) : task)),
    ...(begun && !heir ? [begun] : []),
  ];
}

/** Whether the task may have changed source that no PASS covers. */
export function hasUncheckedWork(run: Run, task: Task): boolean {
  return task.status !== 'PASS' && (writesSource(task) ? attemptsOf(run, task) > 0 : Boolean(task.touched?.length));
}

function inherit(run: Run, begun: Task, heir: Task): Task {
  return {
    ...begun,
    ...heir,
    status: begun.status === 'BLOCKED' ? begun.status : heir.status,
    attempts: Math.max(attemptsOf(run, begun), attemptsOf(run, heir)),
    resumes: begun.status === 'IN_PROGRESS' || begun.resumes,
    continues: begun.continues ?? begun.id,
    _claim: heir._claim,
  };
}
