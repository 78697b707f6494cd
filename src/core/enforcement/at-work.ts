import type { GuardedRun, GuardedTask } from './enforcement.schema.ts';

/** The open run, and the claimed task that a call belongs to. */
export interface AtWork {
  run: GuardedRun | undefined;
  task: GuardedTask | undefined;
}

/** Hosts do not say which task a call is for. Only one that writes source is open at a time. */
export function atWork(run: GuardedRun | undefined, taskId?: string): AtWork {
  const claimed = run?.claimed ?? [];
  const task = taskId
    ? claimed.find(({ id }) => id === taskId)
    : (claimed.find((each) => each.writesSource) ?? claimed[0]);
  return { run, task };
}

/** Names the stretch of work to which a request, an approval or a count belongs. */
export function scopeOf({ run, task }: AtWork): string {
  return [run?.id, task?.id, task?.attempt].join('/');
}
