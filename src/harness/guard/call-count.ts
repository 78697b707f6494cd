// Each attempt's edits and commands are listed in the vault, where no edit to the run's files gives one back. There is no
// lock: a call lists itself, and its place in the list decides whether it is within the budget.
import { listedCallFormat } from '#formats';
import { scopeOf, type AtWork } from '../../core/enforcement/at-work.ts';
import type { CallSighting, ListedCall } from '../../core/enforcement/enforcement.schema.ts';
import { alsoSeen, isSameCall } from '../../core/enforcement/sightings.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import { keptText } from './kept.ts';
import type { GatePorts } from './ports.ts';

/** How many earlier calls of the same action a call may be a second showing of. */
const RECENT_CALLS = 16;
/** No call's line is shorter. */
const SHORTEST_LINE_BYTES = 80;

const ledgerOf = (work: AtWork) => `guard/calls/${scopeOf(work)}.jsonl`;
const limitOf = ({ task }: AtWork) => task?.callLimit ?? Infinity;

/** Asked first, so that an agent which keeps trying does not lengthen the list. */
export function isOverBudget(ports: GatePorts, work: AtWork, call: CallSighting): boolean {
  if (!isNearLimit(ports, work)) return false;
  return placesOf([...listedCalls(ports, work), { ...call, limit: limitOf(work) }]).at(-1) === 'stopped';
}

/** Counts a call, unless others have taken the last places since `isOverBudget`. */
export function takePlace(ports: GatePorts, work: AtWork, call: CallSighting): boolean {
  const ticket = ports.newId();
  countCall(ports, work, { ...call, limit: limitOf(work), ticket });
  if (!isNearLimit(ports, work)) return true;
  const calls = listedCalls(ports, work);
  return placesOf(calls)[calls.findIndex((each) => each.ticket === ticket)] !== 'stopped';
}

export function countCall({ guard, store }: GatePorts, work: AtWork, call: ListedCall): void {
  guard.log(store.vault, ledgerOf(work), call);
}

/** Edits and commands in the task's current attempt. */
export function callsUsed(ports: GatePorts, work: AtWork): number {
  return placesOf(listedCalls(ports, work)).filter((place) => place === 'counted').length;
}

function isNearLimit({ store }: GatePorts, work: AtWork): boolean {
  return (store.vault.size(ledgerOf(work)) ?? 0) >= limitOf(work) * SHORTEST_LINE_BYTES;
}

function listedCalls(ports: GatePorts, work: AtWork): ListedCall[] {
  const lines = keptText(ports, ledgerOf(work)).trimEnd().split('\n');
  return lines.map(parseStrictJson).filter((line) => listedCallFormat.validate(line));
}

/** Hooks for one call may run side by side and both list it, so repeats are told apart when reading. */
function placesOf(lines: readonly ListedCall[]): ('counted' | 'repeated' | 'stopped')[] {
  const byAction = new Map<string, CallSighting[]>();
  let used = 0;
  return lines.map((call) => {
    const alike = byAction.get(call.action) ?? [];
    const first = alike.findLast((earlier) => isSameCall(earlier, call));
    if (first) {
      Object.assign(first, alsoSeen(first, call));
      return 'repeated';
    }
    if (used >= (call.limit ?? Infinity)) return 'stopped';
    used++;
    byAction.set(call.action, [...alike.slice(1 - RECENT_CALLS), call]);
    return 'counted';
  });
}
