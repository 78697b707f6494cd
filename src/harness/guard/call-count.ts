// Each attempt's edits and commands are listed in the vault, where no edit to the run's files gives one back.
import { callSightingFormat } from '#formats';
import { scopeOf, type AtWork } from '../../core/enforcement/at-work.ts';
import type { CallSighting } from '../../core/enforcement/enforcement.schema.ts';
import { alsoSeen, isSameCall } from '../../core/enforcement/sightings.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import { keptText } from './kept.ts';
import type { GatePorts } from './ports.ts';

const RECENT_CALLS = 8;
/** No sighting's line is shorter. */
const SHORTEST_LINE_BYTES = 80;

const ledgerOf = (work: AtWork) => `guard/calls/${scopeOf(work)}.jsonl`;

export function countCall({ guard, store }: GatePorts, work: AtWork, call: CallSighting): void {
  guard.log(store.vault, ledgerOf(work), call);
}

/** Edits and commands in the task's current attempt. */
export function callsUsed(ports: GatePorts, work: AtWork): number {
  return distinctCalls(ports, work).length;
}

export function isOverBudget(ports: GatePorts, work: AtWork, call: CallSighting): boolean {
  const limit = work.task?.callLimit ?? Infinity;
  if ((ports.store.vault.size(ledgerOf(work)) ?? 0) < limit * SHORTEST_LINE_BYTES) return false;
  const calls = distinctCalls(ports, work);
  return calls.length >= limit && !calls.slice(-RECENT_CALLS).some((earlier) => isSameCall(earlier, call));
}

/** Hooks for one call may run side by side and both list it, so repeats are dropped when reading. */
function distinctCalls(ports: GatePorts, work: AtWork): CallSighting[] {
  const calls: CallSighting[] = [];
  for (const call of keptText(ports, ledgerOf(work)).split('\n').map(parseStrictJson)) {
    if (!callSightingFormat.validate(call)) continue;
    const first = calls.slice(-RECENT_CALLS).findLast((earlier) => isSameCall(earlier, call));
    if (first) Object.assign(first, alsoSeen(first, call));
    else calls.push(call);
  }
  return calls;
}
