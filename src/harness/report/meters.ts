import { guardedRun } from '../../core/enforcement/guard-state.ts';
import { attemptBudget, tasksOf, type Run } from '../../core/run/run.ts';
import { meters } from '../../core/run/spending.ts';
import type { Meter, TaskReport } from '../../protocol/dashboard.ts';
import { callsUsed } from '../guard/call-count.ts';
import type { Ports } from '../ports.ts';

const BUDGETS = { run: 'Cost of this run', daily: 'Cost today, all runs', monthly: 'Cost this month, all runs' };

/** The limits of each task that is under way, then the budgets. Each figure is the one that its gate goes by. */
export function metersOf(ports: Ports, run: Run, tasks: readonly TaskReport[]): Meter[] {
  const { budget, config } = run.settings;
  const meter = (label: string, used: number, limit: number, unit: Meter['unit'] = 'count'): Meter => {
    const full = unit === 'usd' ? (limit * budget.block_at_percent) / 100 : limit;
    const level = used >= full ? 'reached' : used * 100 >= limit * budget.warn_at_percent ? 'near' : 'fine';
    return { label, used, limit, unit, level };
  };
  const attempts = tasksOf(run).flatMap((task) => {
    const { used, limit } = attemptBudget(run, task);
    if (!used || task.status === 'PASS') return [];
    const reading = meter(`Attempts at ${task.id}`, used, limit);
    // The last attempt may yet pass.
    return task.status === 'IN_PROGRESS' && used >= limit ? { ...reading, level: 'near' as const } : reading;
  });
  const guarded = guardedRun(run);
  const calls = guarded.claimed.map((task) =>
    meter(`Edits and commands in ${task.id}`, callsUsed(ports, { run: guarded, task }), task.callLimit),
  );
  const diff = run.plan?.lane === 'quick' ? tasks[0]?.diff : undefined;
  return [
    ...attempts,
    ...calls,
    ...(diff
      ? [
          meter('Files, for the quick lane', diff.files, config.quick_lane.max_files),
          meter('Lines, for the quick lane', diff.added + diff.removed, config.quick_lane.max_lines),
        ]
      : []),
    ...meters(run).map(({ period, spent, budget: limit }) => meter(BUDGETS[period], spent, limit, 'usd')),
  ];
}
