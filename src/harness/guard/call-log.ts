import { callCountsFormat, callSightingFormat } from '#formats';
import type { ToolCall } from '../../core/enforcement/action.ts';
import { describeAction } from '../../core/enforcement/action.ts';
import type { CallCounts, CallSighting } from '../../core/enforcement/enforcement.schema.ts';
import { alsoSeen, isSameCall } from '../../core/enforcement/sightings.ts';
import { runFile } from '../../core/formats/layout.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import type { Run } from '../../core/run/run.ts';
import { redact } from '../../core/secrets.ts';
import { clip } from '../../core/text.ts';
import type { Ports } from '../ports.ts';
import { catchUp, readTally, type Tally } from '../state/tally.ts';
import { scopeOf } from './asks.ts';

const LOGGED_CHARACTERS = 600;
/** A secret that begins in the logged part must be seen whole to be recognised. */
const SCANNED_CHARACTERS = 8000;
const RECENT_CALLS = 8;

/** Hooks for one call may run side by side and both log it, so repeats are dropped when counting. */
const COUNTED_CALLS: Tally<CallCounts> = {
  name: 'calls',
  format: callCountsFormat,
  initial: () => ({ byAttempt: {}, latest: [] }),
  mentions: ['"counted"'],
  add(counts, { type, counted, call }) {
    if (type !== 'tool_call' || typeof counted !== 'string' || !callSightingFormat.validate(call)) return;
    const first = counts.latest.findLast((earlier) => isSameCall(earlier, call));
    counts.latest = [...counts.latest.filter((each) => each !== first), alsoSeen(first ?? call, call)];
    counts.latest = counts.latest.slice(-RECENT_CALLS);
    if (!first) counts.byAttempt[counted] = (counts.byAttempt[counted] ?? 0) + 1;
  },
};

const eventsOf = (runId: string) => runFile(runId, 'events.jsonl');

export async function countCalls(
  ports: Ports,
  runId: string,
  scope: string,
  call: CallSighting,
): Promise<{ used: number; isRepeat: boolean }> {
  await catchUp(ports, eventsOf(runId), COUNTED_CALLS);
  const { byAttempt, latest } = readTally(ports, eventsOf(runId), COUNTED_CALLS);
  return { used: byAttempt[scope] ?? 0, isRepeat: latest.some((earlier) => isSameCall(earlier, call)) };
}

/** Edits and commands in the task's current attempt. */
export function callsUsed(ports: Ports, run: Run, task: Task): number {
  return readTally(ports, eventsOf(run.id), COUNTED_CALLS).byAttempt[scopeOf(run, task)] ?? 0;
}

export function logEvent(ports: Ports, runId: string, type: string, fields: object): void {
  ports.guard.log(eventsOf(runId), { ts: ports.now(), type, ...fields });
}

/** What an event says of a call. File contents are never logged. */
export function callFields({ tool, host, action }: ToolCall): object {
  const input = { [action.kind === 'shell' ? 'command' : 'target']: loggable(describeAction(action)) };
  return { tool: clip(tool, 100), host, input };
}

export function loggable(text: string): string {
  return clip(redact(text.slice(0, SCANNED_CHARACTERS)), LOGGED_CHARACTERS);
}
