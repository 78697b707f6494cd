import { dashboardParametersFormat, traceParametersFormat } from '#formats';
import { isRefusal, refuse } from '../core/refusal.ts';
import { clip } from '../core/text.ts';
import { Dashboard } from '../harness/report/dashboard.ts';
import { saveDashboard } from '../harness/report/page.ts';
import { NO_RUN } from '../harness/state/change.ts';
import { attemptAsText, reportAsText, traceAsText } from '../protocol/report-text.ts';
import { defineTool } from './tool.ts';

export const dashboard = defineTool({
  name: 'sdlc_dashboard',
  description: "Writes the run's dashboard as one self-contained HTML file, for a person to open or share.",
  input: dashboardParametersFormat,
  async handle({ ports }, { run_id }) {
    const saved = await saveDashboard(ports, run_id);
    if (isRefusal(saved)) return saved;
    const { path, run } = saved;
    const live = 'For a live one, a person runs "RStack: Open Dashboard" or `rstack dashboard`.';
    return { text: `Wrote ${path}. ${live}\n\n${reportAsText(run)}`, details: { run_id: run.id, path } };
  },
});

export const trace = defineTool({
  name: 'sdlc_trace',
  description: 'Shows what happened in the run or in one task: totals, checks, and events in order.',
  input: traceParametersFormat,
  readOnly: true,
  async handle({ ports }, { run_id, task_id, search, limit = 60, from }) {
    const query = { taskId: task_id, text: search, count: limit, from: from && from - 1 };
    const look = { runId: run_id, tab: 'trace', trace: query } as const;
    const {
      run,
      trace: page,
      attempts = [],
    } = await new Dashboard(ports).read(look, task_id ? ['trace', 'tasks'] : undefined);
    if (!run || !page) return NO_RUN;

    const tasks = run.tasks.filter(({ id }) => !task_id || id === task_id);
    if (task_id && !tasks.length && !page.total) {
      const known = run.tasks.map(({ id }) => id).join(', ') || 'none yet';
      return refuse('unknown_task', `The run has no task ${JSON.stringify(clip(task_id, 220))}. Its tasks: ${known}.`);
    }
    const judged = attempts.filter(({ taskId }) => taskId === task_id).map(attemptAsText);
    return {
      text: [reportAsText(run, tasks), ...judged, traceAsText(page, !task_id)].join('\n\n'),
      details: { run_id: run.id, task_id, events: page.total, shown: page.rows.length, totals: run.total, tasks },
    };
  },
});
