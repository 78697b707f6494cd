import { storedMetricsFormat } from '#formats';
import { runFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import { METRICS_FILE, metricsOf } from '../../core/report/metrics.ts';
import { reportStages } from '../../core/report/stage-report.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from '../state/files.ts';
import { loadProject } from '../state/project.ts';
import { readActivity } from './activity.ts';

/** The figures are worked out from the events each time, so nothing is ever counted twice. */
export async function updateMetrics(ports: Ports, runId: string): Promise<void> {
  const activity = await readActivity(ports, runId);
  const path = runFile(runId, METRICS_FILE);
  await ports.store.transact((tx) => {
    const { run } = loadProject(ports, runId);
    const stored = readStored(ports, ports.store.state, path, { format: storedMetricsFormat });
    if (!run || stored.state === 'unreadable') return;
    tx.state.write(path, toJson({ ...valueOf(stored), ...metricsOf(activity.total, reportStages(run, activity)) }));
  });
}
