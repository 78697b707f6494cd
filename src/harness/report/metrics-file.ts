import { storedMetricsFormat } from '#formats';
import { runFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import { METRICS_FILE, metricsOf } from '../../core/report/metrics.ts';
import { reportStages } from '../../core/report/stage-report.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from '../state/files.ts';
import type { RunDraft } from '../state/run-draft.ts';
import { activityAfter } from './activity.ts';

const MOVES_METRICS = /^(task_(validated|undone|redone)|cost_recorded|run_completed|stage_checkpoint_reverted)$/;

/** The figures are worked out from the events each time, so nothing is ever counted twice. */
export function saveMetrics(ports: Ports, draft: RunDraft): void {
  const { run, events } = draft;
  if (!events.some(({ type }) => MOVES_METRICS.test(type))) return;
  const stored = readStored(ports, ports.store.state, runFile(run.id, METRICS_FILE), { format: storedMetricsFormat });
  if (stored.state === 'unreadable') return;
  const activity = activityAfter(ports, run.id, events);
  draft.write(METRICS_FILE, toJson({ ...valueOf(stored), ...metricsOf(activity.total, reportStages(run, activity)) }));
}
