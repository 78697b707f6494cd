import { amountOf, listOf, textOf, type RunEvent } from './event.ts';
import { dollars, duration, inWords } from './figures.ts';

export const EVENT_KINDS = ['run', 'people', 'checks', 'guard', 'tools', 'memory'] as const;
type EventKind = (typeof EVENT_KINDS)[number];

export interface EventDescription {
  kind: EventKind;
  title: string;
  text: string;
  /** Something failed, was refused or was blocked. */
  trouble: boolean;
}

/** By pattern, so that the events of other tools and later versions find their place too. First match wins. */
const KIND_PATTERNS: readonly (readonly [EventKind, RegExp])[] = [
  ['tools', /^tool_/],
  ['memory', /memory/],
  ['guard', /guard|destructive|sandbox|action_|outside|budget/],
  ['people', /approval|decision_|clarification|human|dor_/],
  ['checks', /validat|execution|quality|retry|review|attest/],
];
const TROUBLE = /fail|blocked|exhausted|denied|refused|triggered/;
const BAD_STATUSES = new Set<unknown>(['FAIL', 'BLOCKED', 'REJECTED']);
const SHOWN_ELSEWHERE = new Set(['ts', 'timestamp', 'type', 'task_id', 'run_id']);

const TEXTS = new Map<string, (event: RunEvent) => string>([
  ['run_started', (event) => textOf(event, 'goal')],
  ['tool_call', (event) => `${textOf(event, 'tool')} ${subjectOf(event.input)}`],
  ['tool_result', (event) => `${textOf(event, 'tool')}${event.isError ? ' failed' : ''}: ${textOf(event, 'summary')}`],
  ['action_refused', stoppedCall],
  ['destructive_action_blocked', stoppedCall],
  [
    'quality_score_recorded',
    (event) => `${amountOf(event, 'pass_checks')} of ${amountOf(event, 'total_checks')} checks passed`,
  ],
  ['approval_requested', (event) => textOf(event, 'artifact')],
  ['approval_gate', (event) => `${textOf(event, 'artifact')} ${textOf(event, 'status').toLowerCase()}`],
  ['approval_gate_blocked', (event) => `waits for ${listOf(event, 'missing').join(', ')}`],
  ['retry_decision', (event) => `${attemptOf(event)}; now ${textOf(event, 'next_status')}`],
  ['task_retry_scheduled', attemptOf],
  ['task_retry_exhausted', attemptOf],
  ['task_validated', (event) => textOf(event, 'status')],
  ['guardrail_triggered', (event) => textOf(event, 'reason') || fieldsOf(event)],
  ['stage_completed', (event) => `${textOf(event, 'stage_id')} in ${duration(amountOf(event, 'elapsed_ms'))}`],
  [
    'execution_recorded',
    (event) =>
      `${textOf(event, 'status')}, exit code ${textOf(event, 'exit_code') || 'none'}, ${duration(amountOf(event, 'duration_ms'))}`,
  ],
  [
    'cost_recorded',
    (event) =>
      `${dollars(amountOf(event, 'usd'))}, ${amountOf(event, 'input_tokens')} tokens in, ${amountOf(event, 'output_tokens')} out`,
  ],
]);

export function describeEvent(event: RunEvent): EventDescription {
  const { type } = event;
  return {
    kind: KIND_PATTERNS.find(([, pattern]) => pattern.test(type))?.[0] ?? 'run',
    title: inWords(type),
    text: (TEXTS.get(type) ?? fieldsOf)(event),
    trouble: event.isError === true || BAD_STATUSES.has(event.status) || TROUBLE.test(type),
  };
}

function stoppedCall(event: RunEvent): string {
  return event.reason ? `${textOf(event, 'tool')}: ${textOf(event, 'reason')}` : fieldsOf(event);
}

function attemptOf(event: RunEvent): string {
  const failed = listOf(event, 'issues').join(', ');
  return `attempt ${textOf(event, 'attempt')} of ${textOf(event, 'max_attempts')}${failed && ` failed ${failed}`}`;
}

/** What a tool was aimed at. */
function subjectOf(input: unknown): string {
  if (typeof input !== 'object' || input === null) return typeof input === 'string' ? input : '';
  const fields = input as Record<string, unknown>;
  const main = ['command', 'target', 'path', 'file_path', 'filePath', 'pattern'].find((name) => name in fields);
  return main ? textOf(fields, main) : fieldsOf(fields);
}

function fieldsOf(fields: Readonly<Record<string, unknown>>): string {
  return Object.keys(fields)
    .filter((name) => !SHOWN_ELSEWHERE.has(name))
    .map((name) => [name.replaceAll('_', ' '), textOf(fields, name)] as const)
    .flatMap(([name, value]) => (value && value !== '[]' ? `${name}: ${value}` : []))
    .join(', ');
}
