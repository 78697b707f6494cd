// Every tool call of every agent comes through here, so only spending an approval takes a lock.
import { describeAction, type ToolCall } from '../../core/enforcement/action.ts';
import { assess } from '../../core/enforcement/assess.ts';
import type { AtWork } from '../../core/enforcement/at-work.ts';
import { mayLogOutput } from '../../core/enforcement/output.ts';
import { countsAgainstBudget, ruleOn, type Ruling, type Situation } from '../../core/enforcement/ruling.ts';
import { actionRequest } from './action-request.ts';
import { ask } from './asks.ts';
import { stopAtBudget } from './budget-stop.ts';
import { countCall, isOverBudget, takePlace } from './call-count.ts';
import { callFields, logEvent, loggable } from './call-log.ts';
import { denialFor, type Denial } from './denial.ts';
import { mayHaveGrant, retireGrant } from './grants.ts';
import type { GatePorts } from './ports.ts';
import { readGuardState, readWayOn } from './saved-state.ts';
import { sightingOf, situationOf, type Caller, type Examined } from './situation.ts';

/** The one gate. Resolves to undefined when the call may go on to the host's own permission checks. */
export async function judgeAction(ports: GatePorts, call: ToolCall, caller: Caller): Promise<Denial | undefined> {
  const found = assess(call.action, ports.guard.classifyContext(caller.workRoot ?? ports.project.root, call.cwd));
  const examined: Examined = { call, caller, found, sighting: sightingOf(ports, call) };
  const state = await readGuardState(ports, caller.runId);
  if (state.problems.length && found.mayWrite) {
    const problems = state.problems.join('; ');
    return { reason: `RStack cannot read ${problems}. Only reading is allowed until the person repairs that file.` };
  }

  const situation = situationOf(ports, state, examined);
  const ruling = ruleOn(situation);
  if (ruling.outcome === 'refuse') return refuseCall(ports, examined, situation, ruling);

  const { run, task } = situation;
  const { sighting } = examined;
  const charged = countsAgainstBudget(situation) ? task : undefined;
  if (charged && isOverBudget(ports, situation, sighting)) return stopAtBudget(ports, examined, situation, charged);
  if (ruling.outcome === 'needs-approval') {
    const denial = await spendOrAsk(ports, examined, situation);
    if (denial) return denial;
    // Its approval is spent, so it runs even if another call has taken the last place meanwhile.
    if (charged) countCall(ports, situation, sighting);
  } else if (charged && !takePlace(ports, situation, sighting)) {
    return stopAtBudget(ports, examined, situation, charged);
  }
  if (run) logEvent(ports, run, 'tool_call', { ...callFields(call), task_id: task?.id });
  return undefined;
}

export async function recordResult(
  ports: GatePorts,
  call: ToolCall,
  { output, isError }: { output: unknown; isError: boolean },
): Promise<void> {
  await retireGrant(ports, sightingOf(ports, call).action);
  const { run } = await readGuardState(ports, undefined);
  if (!run) return;
  const text = typeof output === 'string' ? output : JSON.stringify(output);
  const summary = mayLogOutput(call.action, isError) ? loggable(text, call.action) : `${text.length} characters`;
  logEvent(ports, run, 'tool_result', { tool: call.tool, host: call.host, isError, summary });
}

async function refuseCall(
  ports: GatePorts,
  examined: Examined,
  { run, task }: Situation,
  { rule, reason }: Extract<Ruling, { outcome: 'refuse' }>,
): Promise<Denial> {
  const fields = {
    ...callFields(examined.call),
    task_id: task?.id,
    rule,
    reason: loggable(reason, examined.call.action),
  };
  logEvent(ports, run, 'action_refused', fields);
  if (rule !== 'unclaimed' && rule !== 'blocked') return { reason: `RStack refused this. ${reason}` };
  return { reason: `RStack refused this. ${reason} ${await offerWayOn(ports, examined, { run, task })}` };
}

/** It may be that the person wants the agent for something other than the run. */
async function offerWayOn(ports: GatePorts, { call, caller }: Examined, work: AtWork): Promise<string> {
  const { next, pauseOffer } = await readWayOn(ports, caller.runId);
  if (pauseOffer && call.host !== 'rstack') {
    const tried = {
      heading: 'It tried',
      form: 'code',
      body: loggable(describeAction(call.action), call.action),
    } as const;
    await ask(ports, work, { ...pauseOffer, sections: [tried, ...pauseOffer.sections] });
  }
  return `Next: ${next} If this work is not part of the run, the person can choose Pause on the RStack card.`;
}

async function spendOrAsk(ports: GatePorts, examined: Examined, situation: Situation): Promise<Denial | undefined> {
  const { call, found } = examined;
  const wanted = actionRequest(ports, examined, situation);
  const fields = { ...callFields(call), task_id: situation.task?.id, category: found.category };
  if (mayHaveGrant(ports, wanted.digest, examined)) {
    const { spendGrant } = await import('./spend-grant.ts');
    const spent = await spendGrant(await ports.guard.allPorts(), examined, wanted, fields);
    if (spent === true) return undefined;
    if (spent) return { reason: `RStack stopped this. ${spent.reason}` };
  }

  const request = await ask(ports, situation, wanted);
  const blocked = { ...fields, reason: loggable(found.reason, call.action), approval_artifact: request.artifact };
  logEvent(ports, situation.run, 'destructive_action_blocked', blocked);
  return denialFor(ports, examined, request, `${found.reason} (${found.category ?? ''}) It needs a person's approval.`);
}
