import { runLogFormat } from '#formats';
import type { RunLog } from '../../core/formats/tally.schema.ts';
import type { Tally } from './tally.ts';

export const findingKey = (recordId: unknown, check: unknown): string => `${String(recordId)} ${String(check)}`;

export const RUN_LOG: Tally<RunLog> = {
  name: 'log',
  format: runLogFormat,
  initial: () => ({ starts: {}, spend: {}, reported: {} }),
  mentions: ['task_started', 'cost_recorded', 'approval_audit_failed'],
  add: addToLog,
};

export function addToLog({ starts, spend, reported }: RunLog, event: Record<string, unknown>): void {
  const { type, ts, task_id, usd, record_id, issues } = event;
  const add = (counts: Record<string, number>, key: string, amount: number) =>
    (counts[key] = (counts[key] ?? 0) + amount);
  if (type === 'task_started' && typeof task_id === 'string') add(starts, task_id, 1);
  if (type === 'cost_recorded' && typeof usd === 'number' && usd > 0) add(spend, String(ts).slice(0, 10), usd);
  if (type === 'approval_audit_failed') add(reported, findingKey(record_id, issues), 1);
}
