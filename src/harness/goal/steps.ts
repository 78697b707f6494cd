import { taskFile } from '../../core/formats/layout.ts';
import type { Stop, StopReason } from '../../core/goal/report.ts';
import { LOOP } from '../../core/packet/hand-in.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import { describeNextAction } from '../../core/run/next-action.ts';
import type { StatusView } from '../../protocol/views.ts';
import { claimNext } from '../claim.ts';
import type { Ports } from '../ports.ts';
import { shownPath } from '../state/files.ts';
import { readStatus } from '../status.ts';
import { hasWrittenContract } from '../validation/hand-in.ts';
import { validateTask } from '../validation/validate.ts';

/** Takes the run's next action, or several. A refusal stops the loop. */
export type Advance = (runId: string) => Promise<Refusal | undefined>;

const NEEDS_BUILDER = 'missing_contract';
const STOP_FOR_REQUEST: Partial<Record<string, StopReason>> = {
  override: 'blocked_retry_policy',
  overspend: 'budget_exhausted',
  context: 'ask_user',
  decision: 'ask_user',
  question: 'ask_user',
};

/** Works until the run is done, cannot go on, or has had its steps. Undefined means done or out of steps. */
export async function takeSteps(
  ports: Ports,
  runId: string,
  { advance, steps, signal }: { advance: Advance; steps: number; signal?: AbortSignal },
): Promise<Stop | undefined> {
  let refusal: Refusal | undefined;
  for (let taken = 0; !signal?.aborted; taken++) {
    const status = await readStatus(ports, runId);
    if (status.next.kind === 'done') return undefined;
    if (!status.next.tool || status.next.kind === 'start') return stopAt(status);
    if (refusal)
      return { stoppedOn: refusal.code === NEEDS_BUILDER ? NEEDS_BUILDER : 'blocked', reason: refusal.reason };
    if (taken === steps) return undefined;
    refusal = await advance(runId);
  }
  return undefined;
}

function stopAt({ next, requests }: StatusView): Stop {
  const request = requests.find(({ artifact }) => artifact === next.artifact);
  if (!request) return { stoppedOn: 'blocked', reason: describeNextAction(next) };
  const stoppedOn = STOP_FOR_REQUEST[request.kind] ?? 'pending_approval';
  return { stoppedOn, reason: `${request.reason} ${describeNextAction(next)}`, artifact: request.artifact };
}

/** For a caller with no model: it claims and validates, and stops wherever something has to be written. */
export function advanceWithoutModel(
  ports: Ports,
  options: { signal?: AbortSignal; onProgress?: (activity: string) => void },
): Advance {
  return async (runId) => {
    const { state } = ports.store;
    const { kind, taskId, text } = (await readStatus(ports, runId)).next;
    if (kind === 'plan') return refuse(NEEDS_BUILDER, `${text} Then run the loop again.`);
    if (kind === 'validate' && taskId && !hasWrittenContract(ports, runId, taskId)) {
      const packet = shownPath(ports, state, taskFile(runId, taskId, 'prompt.md'));
      return refuse(NEEDS_BUILDER, `${taskId} waits for a builder. Do what ${packet} says, then run the loop again.`);
    }
    const outcome = await (kind === 'build'
      ? claimNext(ports, { ...options, runId, agent: LOOP })
      : validateTask(ports, { ...options, runId, taskId }));
    return isRefusal(outcome) ? outcome : undefined;
  };
}
