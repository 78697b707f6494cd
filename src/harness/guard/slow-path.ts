// The few rulings that need the whole project, or its lock. The hook loads this only for them.
import { atWork } from '../../core/enforcement/at-work.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { isRefusal, type Refusal } from '../../core/refusal.ts';
import { describeNextAction } from '../../core/run/next-action.ts';
import { findTask } from '../../core/run/run.ts';
import { guardrailEvent } from '../claim-holds.ts';
import type { Ports } from '../ports.ts';
import { changeProject } from '../state/change.ts';
import { viewProject, type Project } from '../state/project.ts';
import { readStatus } from '../status.ts';
import { ask } from './asks.ts';
import { callsUsed } from './call-count.ts';
import { denialFor, type Denial } from './denial.ts';
import { note } from './destructive-request.ts';
import { useGrant } from './grants.ts';
import { stateOfProject } from './load-state.ts';
import { acceptApprovedWrites } from './protected-changes.ts';
import { budgetRequest, pauseOffer } from './run-requests.ts';
import type { Examined } from './situation.ts';

const workOf = (project: Project, { caller }: Examined) => atWork(stateOfProject(project).run, caller.taskId);

/** For an agent that writes outside a claimed task. It may be that the person wants it for something else. */
export async function offerWayOn(ports: Ports, examined: Examined): Promise<string> {
  const { call, caller } = examined;
  const project = await viewProject(ports, caller.runId, (loaded) => loaded);
  if (project.run && call.host !== 'rstack') await ask(ports, workOf(project, examined), pauseOffer(project.run, call));
  const { next } = await readStatus(ports, caller.runId);
  const aside = 'If this work is not part of the run, the person can choose Pause on the RStack card.';
  return `Next: ${describeNextAction(next)} ${aside}`;
}

/** Undefined if the budget was extended meanwhile. */
export async function stopAtBudget(ports: Ports, examined: Examined): Promise<Denial | undefined> {
  const stop = await changeProject(ports, examined.caller.runId, ({ project, draft }) => {
    const work = workOf(project, examined);
    const [used, limit] = [callsUsed(ports, work), work.task?.callLimit ?? Infinity];
    const task = draft && findTask(draft.run, work.task?.id);
    if (!draft || !task || used < limit) return undefined;
    const reason = `${task.id} has used its budget of ${limit} edits and commands.`;
    guardrailEvent(draft, task, { name: 'maxToolCallsPerTask', limit, value: used, reason });
    return { work, wanted: budgetRequest(draft.run, task, reason) };
  });
  if (!stop) return undefined;
  if (isRefusal(stop)) return { reason: `RStack stopped this. ${stop.reason}` };
  const request = await ask(ports, stop.work, stop.wanted);
  const handIn = 'You can still read, write builder.json and call sdlc_validate.';
  return denialFor(ports, examined, request, `${request.reason} ${handIn} More calls need the person's approval.`);
}

/** Whether a person's approval covers this call. */
export function spendGrant(
  ports: Ports,
  examined: Examined,
  wanted: Request,
  eventFields: object,
): Promise<boolean | Refusal> {
  const { caller, found } = examined;
  return changeProject(ports, caller.runId, (change) => {
    const used = useGrant(ports, change.tx, wanted.digest, examined);
    if (!used?.fresh) return used !== undefined;
    const { run, task } = workOf(change.project, examined);
    const { artifact, approver, digest } = used.grant;
    if (run) change.draft?.recordApproval({ artifact, approver, status: 'CONSUMED', subject_sha256: digest });
    note(change, 'destructive_action_allowed', { ...eventFields, approval_artifact: artifact });
    acceptApprovedWrites(change, { runId: run?.id, taskId: task?.id }, found.writes);
    return true;
  });
}
