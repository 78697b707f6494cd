import type { Request } from '../../core/formats/requests.schema.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import type { RunActivity } from '../../core/report/activity.schema.ts';
import { usageOfTask } from '../../core/report/activity.ts';
import { reportStages } from '../../core/report/stage-report.ts';
import { attemptBudget, findTask, stagesOf, tasksOf, type Run } from '../../core/run/run.ts';
import type { RunReport, Span, TaskReport } from '../../protocol/dashboard.ts';
import { checkViews, standingOf } from '../browse.ts';
import type { Ports } from '../ports.ts';
import { latestVerdict } from '../state/verdicts.ts';
import { metersOf } from './meters.ts';

/** @param requests What waits for a person now. */
export function reportRun(ports: Ports, run: Run, activity: RunActivity, requests: readonly Request[]): RunReport {
  const { goal, mode, created_at, updated_at } = run.manifest;
  const startedAt = Date.parse(created_at) || 0;
  const lastActiveAt = Math.max(startedAt, activity.latest ?? (Date.parse(updated_at) || 0));
  const tasks = tasksOf(run).map((task) => reportTask(ports, run, task, activity));
  return {
    id: run.id,
    goal,
    status: standingOf(run.manifest),
    mode,
    lane: run.plan?.lane,
    startedAt,
    lastActiveAt,
    events: activity.events,
    total: activity.total,
    waitedMs: activity.waitedMs,
    stages: reportStages(run, activity),
    tasks,
    timeline: [...attemptSpans(run, activity, lastActiveAt), ...waitSpans(run, activity, requests, lastActiveAt)],
    meters: metersOf(ports, run, tasks),
  };
}

function reportTask(ports: Ports, run: Run, task: Task, activity: RunActivity): TaskReport {
  const { used, limit } = attemptBudget(run, task);
  const verdict = latestVerdict(ports, run.id, task.id);
  const checks = checkViews(verdict);
  const evidence = { observed: 0, claimed: 0, unverified: 0 };
  for (const { basis } of checks) evidence[basis] += 1;
  return {
    id: task.id,
    title: task.title,
    status: task.status,
    stages: stagesOf(task),
    attempts: used,
    maxAttempts: Math.max(used, limit),
    usage: usageOfTask(activity, task.id),
    evidence,
    failedChecks: checks.filter((check) => check.status === 'FAIL').map(({ name }) => name),
    diff: verdict?.diff,
  };
}

function attemptSpans(run: Run, { attempts }: RunActivity, lastActiveAt: number): Span[] {
  return attempts.map(({ taskId, number, start, end, outcome }) => {
    const label = `${taskId}, attempt ${number}`;
    const lasts = end === undefined && findTask(run, taskId)?.status === 'IN_PROGRESS';
    if (lasts) return { taskId, label, start, outcome: 'IN_PROGRESS' };
    return { taskId, label, start, end: end ?? lastActiveAt, outcome: outcome || 'NOT_VALIDATED' };
  });
}

/** A wait that the events leave open counts only while its request still stands. */
function waitSpans(
  run: Run,
  { waits, latestStep }: RunActivity,
  requests: readonly Request[],
  lastActiveAt: number,
): Span[] {
  const answered = waits.flatMap(({ artifact, start, end, outcome = '' }) =>
    end === undefined ? [] : [{ label: artifact, start, end, outcome }],
  );
  const lasting = requests
    .filter(({ runId }) => runId === run.id)
    .map(({ artifact }) => ({
      label: artifact,
      start:
        waits.findLast((wait) => wait.artifact === artifact && wait.end === undefined)?.start ??
        latestStep ??
        lastActiveAt,
      outcome: 'WAITING',
    }));
  return [...answered, ...lasting];
}
