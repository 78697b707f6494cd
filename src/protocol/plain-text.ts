import { artifactAsText } from '../core/attest/readable.ts';
import { bullets } from '../core/markdown.ts';
import { describeNextAction } from '../core/run/next-action.ts';
import { oneLine, visible } from '../core/text.ts';
import { readableJson } from './cards.ts';
import type { Request, StatusView, TaskView } from './views.ts';

/** A whole request, for a terminal or a dialog. */
export function requestAsText({ title, reason, sections, options }: Request): string {
  const parts = sections.map((section) => {
    const outline = readableJson(section) && artifactAsText(section.body);
    return `── ${section.heading} ──\n${(outline ?? section.body).trimEnd()}`;
  });
  if (options?.length) parts.push(`── Options ──\n${bullets(options)}`);
  return visible([`${title}\n${reason}`, ...parts].join('\n\n'));
}

/** Where the run stands, without the next action. */
export function statusAsText({ run, requests, problems }: StatusView): string {
  const tasks = (run?.tasks ?? []).map(
    (task) => `  ${task.id}: ${[task.status, describeAttempts(task)].filter(Boolean).join(', ')}`,
  );
  return visible(
    [
      run ? `${run.standing}: ${oneLine(run.goal)}\nRun ${run.id}` : 'No run is open.',
      ...tasks,
      ...requests.map(({ artifact, reason }) => `Request ${artifact}: ${reason}`),
      ...problems.map((problem) => `Problem: ${problem}`),
    ].join('\n'),
  );
}

export function describeAttempts({ attempts, maxAttempts }: TaskView): string {
  return attempts ? `attempt ${attempts} of ${maxAttempts}` : '';
}

/** The contract of `rstack status --json`. */
export function statusAsJson({ run, next, requests, problems }: StatusView): Record<string, unknown> {
  return {
    run_id: run?.id ?? null,
    status: run?.status ?? null,
    next_action: describeNextAction(next),
    next,
    tasks: (run?.tasks ?? []).map(({ id, status, attempts }) => ({ id, status, attempts })),
    requests: requests.map(({ artifact, reason }) => ({ artifact, reason })),
    problems,
  };
}
