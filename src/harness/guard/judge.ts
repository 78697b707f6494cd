// Every tool call of every agent comes through here, so only spending an approval or meeting the budget takes a lock.
import type { ToolCall } from '../../core/enforcement/action.ts';
import { assess } from '../../core/enforcement/assess.ts';
import { mayLogOutput } from '../../core/enforcement/output.ts';
import { countsAgainstBudget, ruleOn, type Ruling, type Situation } from '../../core/enforcement/ruling.ts';
import { actionRequest } from './action-request.ts';
import { ask } from './asks.ts';
import { countCall, isOverBudget } from './call-count.ts';
import { callFields, logEvent, loggable } from './call-log.ts';
import { denialFor, type Denial } from './denial.ts';
import { mayHaveGrant, retireGrant } from './grants.ts';
import type { GatePorts } from './ports.ts';
import { readGuardState } from './saved-state.ts';
import { sightingOf, situationOf, type Caller, type Examined } from './situation.ts';

const slowPath = () => import('./slow-path.ts');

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

  const counts = countsAgainstBudget(situation);
  if (counts && isOverBudget(ports, situation, examined.sighting)) {
    const denial = await (await slowPath()).stopAtBudget(await ports.guard.allPorts(), examined);
    if (denial) return denial;
  }
  const denial = ruling.outcome === 'needs-approval' && (await spendOrAsk(ports, examined, situation));
  if (denial) return denial;

  const { run, task } = situation;
  if (counts) countCall(ports, situation, examined.sighting);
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
  const wayOn = await (await slowPath()).offerWayOn(await ports.guard.allPorts(), examined);
  return { reason: `RStack refused this. ${reason} ${wayOn}` };
}

async function spendOrAsk(ports: GatePorts, examined: Examined, situation: Situation): Promise<Denial | undefined> {
  const { call, found } = examined;
  const wanted = actionRequest(ports, examined, situation);
  const fields = { ...callFields(call), task_id: situation.task?.id, category: found.category };
  if (mayHaveGrant(ports, wanted.digest, examined)) {
    const spent = await (await slowPath()).spendGrant(await ports.guard.allPorts(), examined, wanted, fields);
    if (spent === true) return undefined;
    if (spent) return { reason: `RStack stopped this. ${spent.reason}` };
  }

  const request = await ask(ports, situation, wanted);
  const blocked = { ...fields, reason: loggable(found.reason, call.action), approval_artifact: request.artifact };
  logEvent(ports, situation.run, 'destructive_action_blocked', blocked);
  return denialFor(ports, examined, request, `${found.reason} (${found.category ?? ''}) It needs a person's approval.`);
}
