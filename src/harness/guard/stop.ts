// The gate's slow path: whatever takes the lock, raises a request or spends an approval.
import { callBudget } from '../../core/enforcement/budget.ts';
import type { Ruling, Situation } from '../../core/enforcement/ruling.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { isRefusal } from '../../core/refusal.ts';
import { describeNextAction } from '../../core/run/next-action.ts';
import { guardrailEvent } from '../claim-holds.ts';
import type { Ports } from '../ports.ts';
import { changeProject, type Change } from '../state/change.ts';
import { readStatus } from '../status.ts';
import { ask } from './asks.ts';
import { callFields, loggable } from './call-log.ts';
import { destructiveRequest, note } from './destructive-request.ts';
import { useGrant } from './grants.ts';
import type { Denial } from './judge.ts';
import { acceptApprovedWrites } from './protected-changes.ts';
import { budgetRequest, pauseOffer } from './run-requests.ts';
import { situationOf, type Examined } from './situation.ts';

export async function refuseCall(
  ports: Ports,
  examined: Examined,
  { rule, reason }: Extract<Ruling, { outcome: 'refuse' }>,
): Promise<Denial> {
  const waitsForRun = rule === 'unclaimed' || rule === 'blocked';
  await underLock(ports, examined, (change, { run, task }) => {
    note(change, 'action_refused', { ...callFields(examined.call), task_id: task?.id, rule, reason: loggable(reason) });
    if (waitsForRun && run && examined.call.host !== 'rstack') ask(change, task, pauseOffer(run, examined.call));
    return undefined;
  });
  if (!waitsForRun) return { reason: `RStack refused this. ${reason}` };
  const { next } = await readStatus(ports, examined.caller.runId);
  const aside = 'If this work is not part of the run, the person can choose Pause on the RStack card.';
  return { reason: `RStack refused this. ${reason} Next: ${describeNextAction(next)} ${aside}` };
}

export function stopAtBudget(ports: Ports, examined: Examined, used: number): Promise<Denial | undefined> {
  return underLock(ports, examined, (change, { run, task }) => {
    if (!run || !task) return undefined;
    const { limit } = callBudget(run, task);
    if (used < limit) return undefined;
    const reason = `${task.id} has used its budget of ${limit} edits and commands.`;
    const request = ask(change, task, budgetRequest(run, task, reason));
    if (change.draft) guardrailEvent(change.draft, task, { name: 'maxToolCallsPerTask', limit, value: used, reason });
    const handIn = 'You can still read, write builder.json and call sdlc_validate.';
    return denialFor(ports, examined, request, `${reason} ${handIn} More calls need the person's approval.`);
  });
}

export function spendOrAsk(ports: Ports, examined: Examined): Promise<Denial | undefined> {
  const { call, found, sighting } = examined;
  return underLock(ports, examined, (change, situation) => {
    const wanted = destructiveRequest(ports, examined, situation);
    const fields = { ...callFields(call), task_id: situation.task?.id, category: found.category };
    const used = useGrant(ports, change.tx, wanted.digest, sighting, call.origin?.parentId);
    if (used?.fresh) {
      const { artifact, approver, digest } = used.grant;
      if (situation.run)
        change.draft?.recordApproval({ artifact, approver, status: 'CONSUMED', subject_sha256: digest });
      note(change, 'destructive_action_allowed', { ...fields, approval_artifact: artifact });
      acceptApprovedWrites(change, { runId: situation.run?.id, taskId: situation.task?.id }, found.writes);
    }
    if (used) return undefined;

    const request = ask(change, situation.task, wanted);
    const blocked = { ...fields, reason: loggable(found.reason), approval_artifact: request.artifact };
    note(change, 'destructive_action_blocked', blocked);
    return denialFor(
      ports,
      examined,
      request,
      `${found.reason} (${found.category ?? ''}) It needs a person's approval.`,
    );
  });
}

async function underLock(
  ports: Ports,
  examined: Examined,
  decide: (change: Change, situation: Situation) => Denial | undefined,
): Promise<Denial | undefined> {
  const outcome = await changeProject(ports, examined.caller.runId, (change) =>
    decide(change, situationOf(ports, change.project, examined)),
  );
  return isRefusal(outcome) ? { reason: `RStack stopped this. ${outcome.reason}` } : outcome;
}

function denialFor(ports: Ports, { caller }: Examined, request: Request, why: string): Denial {
  const { artifact, runId, rejected } = request;
  if (rejected) {
    const comment = rejected.comments ? `: "${rejected.comments}"` : '';
    return { reason: `RStack stopped this. ${why} The person said no${comment}. Go on without it.` };
  }
  const elsewhere = (caller.workRoot ?? ports.project.root) === ports.project.root ? '' : ` in ${ports.project.root}`;
  const how = `Ask them to answer the RStack card, or to run \`rstack approve ${artifact}\` in their own terminal${elsewhere}.`;
  return {
    reason: `RStack stopped this. ${why} ${how} Then repeat exactly this call. Do not try another way to do the same.`,
    request: { artifact, runId },
  };
}
