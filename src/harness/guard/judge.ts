// Every tool call of every agent comes through here, so a call that passes takes no lock and commits nothing.
import type { ToolCall } from '../../core/enforcement/action.ts';
import { assess } from '../../core/enforcement/assess.ts';
import { callBudget } from '../../core/enforcement/budget.ts';
import { mayLogOutput } from '../../core/enforcement/output.ts';
import { countsAgainstBudget, ruleOn } from '../../core/enforcement/ruling.ts';
import { describeProblem } from '../../core/formats/reading.ts';
import type { Ports } from '../ports.ts';
import { viewProject } from '../state/project.ts';
import { openRunOf, scopeOf } from './asks.ts';
import { callFields, countCalls, logEvent, loggable } from './call-log.ts';
import { retireGrant } from './grants.ts';
import { sightingOf, situationOf, type Caller, type Examined } from './situation.ts';

export interface Denial {
  /** Says why, and what the agent should do next. */
  reason: string;
  /** What a person can approve to let this very call through. */
  request?: { artifact: string; runId?: string };
}

/** The one gate. Resolves to undefined when the call may go on to the host's own permission checks. */
export async function judgeAction(ports: Ports, call: ToolCall, caller: Caller): Promise<Denial | undefined> {
  const found = assess(call.action, ports.guard.classifyContext(caller.workRoot ?? ports.project.root, call.cwd));
  const examined: Examined = { call, caller, found, sighting: sightingOf(ports, call) };
  const project = await viewProject(ports, caller.runId, (loaded) => loaded);
  if (project.problems.length && found.mayWrite) {
    const problems = project.problems.map(describeProblem).join('; ');
    return { reason: `RStack cannot read ${problems}. Only reading is allowed until the person repairs that file.` };
  }

  const situation = situationOf(ports, project, examined);
  const { run, task } = situation;
  const ruling = ruleOn(situation);
  const stops = () => import('./stop.ts');
  if (ruling.outcome === 'refuse') return (await stops()).refuseCall(ports, examined, ruling);

  const counted = countsAgainstBudget(situation) ? scopeOf(run, task) : undefined;
  if (counted && run && task) {
    const { used, isRepeat } = await countCalls(ports, run.id, counted, examined.sighting);
    if (!isRepeat && used >= callBudget(run, task).limit) return (await stops()).stopAtBudget(ports, examined, used);
  }
  const denial = ruling.outcome === 'needs-approval' && (await (await stops()).spendOrAsk(ports, examined));
  if (denial) return denial;

  const tallied = counted && { counted, call: examined.sighting };
  if (run) logEvent(ports, run.id, 'tool_call', { ...callFields(call), task_id: task?.id, ...tallied });
  return undefined;
}

export async function recordResult(
  ports: Ports,
  call: ToolCall,
  { output, isError }: { output: unknown; isError: boolean },
): Promise<void> {
  await retireGrant(ports, sightingOf(ports, call).action);
  const run = await viewProject(ports, undefined, openRunOf);
  if (!run) return;
  const text = typeof output === 'string' ? output : JSON.stringify(output);
  const summary = mayLogOutput(call.action, isError) ? loggable(text) : `${text.length} characters`;
  logEvent(ports, run.id, 'tool_result', { tool: call.tool, host: call.host, isError, summary });
}
