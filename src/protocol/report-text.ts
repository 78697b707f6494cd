import { clip, oneLine, plural } from '../core/text.ts';
import {
  dollars,
  duration,
  quantity,
  type AttemptReport,
  type DiffSize,
  type RunReport,
  type TaskReport,
  type Usage,
} from './dashboard.ts';
import type { TracePage } from './trace.ts';

/** The run report, for a terminal or a model. */
export function reportAsText(run: RunReport, tasks: readonly TaskReport[] = run.tasks): string {
  const passed = run.tasks.filter(({ status }) => status === 'PASS').length;
  return [
    `${run.status}: ${clip(oneLine(run.goal), 300)}`,
    `Run ${run.id}`,
    `${passed} of ${plural(run.tasks.length, 'task')} passed. ${usageAsText(run.total)}. Waited ${duration(run.waitedMs)} for people.`,
    ...tasks.map(taskAsText),
  ].join('\n');
}

export function attemptAsText({ number, status, checks }: AttemptReport): string {
  const lines = checks.map(
    (check) => `  ${check.status} ${oneLine(check.name)} (${check.basis}): ${clip(oneLine(check.evidence), 200)}`,
  );
  return [`Attempt ${number}: ${status}`, ...lines].join('\n');
}

export function traceAsText({ total, from, rows }: TracePage, withTasks: boolean): string {
  if (!rows.length) return 'No event matches.';
  const lines = rows.map(({ time, taskId, title, text, trouble }) =>
    [time, trouble ? '!' : ' ', withTasks && taskId && `[${taskId}]`, text ? `${title}: ${text}` : title]
      .filter(Boolean)
      .join(' '),
  );
  return [`Events ${from + 1} to ${from + rows.length} of ${total}:`, ...lines].join('\n');
}

export function diffAsText({ files, added, removed }: DiffSize): string {
  return `${plural(files, 'file')}, +${added} −${removed}`;
}

function taskAsText({ id, status, attempts, maxAttempts, usage, diff, failedChecks }: TaskReport): string {
  const facts = [
    attempts && `attempt ${attempts} of ${maxAttempts}`,
    usage.workMs && duration(usage.workMs),
    diff && diffAsText(diff),
    failedChecks.length && `failed ${oneLine(failedChecks.join(', '))}`,
  ];
  return `  ${id}: ${[status, ...facts].filter(Boolean).join('; ')}`;
}

function usageAsText(usage: Usage): string {
  const tokens = usage.inputTokens + usage.outputTokens;
  return [
    `${duration(usage.workMs)} of work`,
    plural(usage.toolCalls, 'tool call'),
    plural(usage.guardrailHits, 'guardrail hit'),
    `memory ${usage.memoriesRecalled} recalled and ${usage.memoriesWritten} written`,
    tokens && `${quantity(tokens)} tokens`,
    usage.usd && `${dollars(usage.usd)}${usage.claimedCosts ? ' (claimed)' : ''}`,
  ]
    .filter(Boolean)
    .join(', ');
}
