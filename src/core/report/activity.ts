import type { RunActivity, Usage } from './activity.schema.ts';
import { amountOf, listOf, stampOf, textOf, type RunEvent } from './event.ts';

/** The timeline keeps this many attempts and as many waits, so that the saved total has a bounded size. */
const MOST_SPANS = 300;

export const NO_USAGE: Readonly<Usage> = {
  workMs: 0,
  toolCalls: 0,
  inputTokens: 0,
  outputTokens: 0,
  usd: 0,
  claimedCosts: 0,
  guardrailHits: 0,
  memoriesRecalled: 0,
  memoriesWritten: 0,
};

const USAGE_BY_EVENT = new Map<string, (event: RunEvent) => Partial<Usage>>([
  ['tool_call', () => ({ toolCalls: 1 })],
  ['guardrail_triggered', () => ({ guardrailHits: 1 })],
  ['destructive_action_blocked', () => ({ guardrailHits: 1 })],
  ['action_refused', () => ({ guardrailHits: 1 })],
  ['validator_sandbox_denied', () => ({ guardrailHits: 1 })],
  ['memory_recalled', (event) => ({ memoriesRecalled: amountOf(event, 'count') })],
  ['episode_memory_written', () => ({ memoriesWritten: 1 })],
  [
    'cost_recorded',
    (event) => ({
      usd: amountOf(event, 'usd'),
      inputTokens: amountOf(event, 'input_tokens'),
      outputTokens: amountOf(event, 'output_tokens'),
      claimedCosts: event.source === 'builder_contract' ? 1 : 0,
    }),
  ],
]);

export function noActivity(): RunActivity {
  return { events: 0, total: { ...NO_USAGE }, tasks: [], attempts: [], waits: [], waitedMs: 0 };
}

/** @param offset Where the event's line begins in the ledger. */
export function addEvent(activity: RunActivity, event: RunEvent, offset: number): void {
  const time = Date.parse(stampOf(event)) || activity.latest;
  const taskId = taskOfEvent(activity, event, offset);
  const task = taskId ? taskEntry(activity, taskId, offset) : undefined;
  const spend = (amounts: Partial<Usage> = {}) => {
    addUsage(activity.total, amounts);
    if (task) addUsage(task.usage, amounts);
  };

  activity.events += 1;
  if (task) task.to = offset;
  spend(USAGE_BY_EVENT.get(event.type)?.(event));
  if (time === undefined) return;

  if (task && /^task_(started|resumed|validated)$/.test(event.type)) {
    const open = activity.attempts.findLast(({ taskId: id, end }) => id === task.id && end === undefined);
    if (open) {
      Object.assign(open, { end: Math.max(open.start, time), to: offset, outcome: textOf(event, 'status') });
      spend({ workMs: Math.max(0, time - open.start) });
    }
    if (event.type === 'task_started') task.starts += 1;
    if (event.type !== 'task_validated') {
      keep(activity.attempts, { taskId: task.id, number: task.starts, start: time, from: offset });
    }
  }
  followWaits(activity, event, time);
  activity.latest = time;
  if (!event.tool) activity.latestStep = time;
}

/** Tool calls often name no task. They belong to the attempt that was open when they were logged. */
export function taskOfEvent({ attempts }: RunActivity, event: RunEvent, offset: number): string | undefined {
  if (typeof event.task_id === 'string') return event.task_id;
  return attempts.findLast(({ from, to = Infinity }) => from <= offset && offset <= to)?.taskId;
}

export function usageOfTask({ tasks }: RunActivity, taskId: string): Usage {
  return tasks.find(({ id }) => id === taskId)?.usage ?? NO_USAGE;
}

export function addUsage(total: Usage, amounts: Partial<Usage>, share = 1): void {
  for (const [name, amount] of Object.entries(amounts)) total[name as keyof Usage] += amount * share;
}

function taskEntry({ tasks }: RunActivity, id: string, from: number): RunActivity['tasks'][number] {
  const known = tasks.findLast((task) => task.id === id);
  if (known) return known;
  const task = { id, starts: 0, from, to: from, usage: { ...NO_USAGE } };
  tasks.push(task);
  return task;
}

/** A gate opens with no event of its own, so its wait counts from the run's last step. Agents read on while it waits. */
function followWaits(activity: RunActivity, event: RunEvent, time: number): void {
  const waitFor = (artifact: string, start: number) =>
    activity.waits.findLast((wait) => wait.artifact === artifact && wait.end === undefined) ??
    keep(activity.waits, { artifact, start });
  const lastActive = Math.min(activity.latestStep ?? time, time);

  if (event.type === 'approval_requested') waitFor(textOf(event, 'artifact'), time);
  if (event.type === 'approval_gate_blocked') for (const name of listOf(event, 'missing')) waitFor(name, lastActive);
  if (event.type !== 'approval_gate' && event.type !== 'decision_resolved') return;

  const wait = waitFor(textOf(event, 'artifact') || `decision:${textOf(event, 'decision_id')}`, lastActive);
  Object.assign(wait, { end: Math.max(wait.start, time), outcome: textOf(event, 'status') });
  // Requests that wait side by side count once.
  activity.waitedMs += Math.max(0, time - Math.max(wait.start, activity.lastAnswer ?? 0));
  activity.lastAnswer = time;
}

function keep<T>(spans: T[], span: T): T {
  if (spans.push(span) > MOST_SPANS) spans.shift();
  return span;
}
