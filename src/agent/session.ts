import { document } from '../core/markdown.ts';
import { catchUpOnActivity } from '../harness/report/activity.ts';
import { changeRun } from '../harness/state/change.ts';
import { Dispatcher } from './dispatcher.ts';
import { loopGuard } from './guard.ts';
import type { AgentHost, SessionHost } from './host.ts';
import { Instructions } from './instructions.ts';
import { runLoop, type Assignment, type LoopOutcome } from './loop.ts';
import { ModelError } from './model.ts';
import type { AgentTool } from './tools/tool.ts';
import { Usage } from './usage.ts';

/** The name under which our own loop appears in contracts and events. */
export const HARNESS = 'rstack';

export interface Session<Result> extends Pick<Assignment<Result>, 'submit' | 'objection' | 'fromWords' | 'mostTurns'> {
  agent: string;
  role: 'planner' | 'builder' | 'validator';
  runId?: string;
  taskId?: string;
  /** Who the agent is. The repository's instructions follow it, and then the brief. */
  persona: string;
  brief: string;
  tools: readonly AgentTool[];
}

/** Runs one agent with a fresh context. However it ends, the run records who it was and what it used. */
export async function runSession<Result>(
  given: AgentHost,
  session: Session<Result>,
): Promise<LoopOutcome<Result> & { usage: Usage }> {
  const host: SessionHost = { ...given, seen: new Map() };
  const { ports, model, askPerson } = host;
  const { agent, role, runId, taskId, tools } = session;
  const identity = {
    task_id: taskId,
    agent_session_id: ports.newId(),
    agent_id: agent,
    role,
    harness: HARNESS,
    model: model.id,
    source: 'harness',
  };
  const record = async (events: Record<string, object>) => {
    if (!runId) return;
    await catchUpOnActivity(ports, runId);
    await changeRun(ports, runId, (draft) => {
      for (const [type, fields] of Object.entries(events)) draft.event(type, { ...identity, ...fields });
    });
  };

  const usage = new Usage();
  const instructions = new Instructions(host);
  const guard = loopGuard(ports, { role: role === 'builder' ? role : 'validator', runId, taskId, askPerson });
  const dispatcher = new Dispatcher(host, { tools, guard, instructions }, usage);
  const prompt = document(session.persona, await instructions.forTheProject(), session.brief);
  let ending: Record<string, object> = {};
  await record({ agent_session_started: {} });
  try {
    const outcome = await runLoop(host, { ...session, prompt, dispatcher });
    ending = 'result' in outcome ? { agent_session_completed: {} } : failure('gave_up');
    return { ...outcome, usage };
  } catch (error) {
    const reason = error instanceof ModelError ? error.fault : 'fault';
    ending = host.signal.aborted ? { agent_session_stopped: {} } : failure(reason);
    throw error;
  } finally {
    const cost = usage.asEvent(model.price);
    await record({ ...(usage.requests > 0 && { cost_recorded: cost }), ...ending });
    host.report({ type: 'usage', tokens: cost.tokens, usd: cost.usd });
  }
}

function failure(reason: string): Record<string, object> {
  return { agent_session_failed: { reason_class: reason } };
}
