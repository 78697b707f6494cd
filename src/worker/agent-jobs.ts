import { driveToGate, takeStep } from '../agent/drive.ts';
import type { AgentHost } from '../agent/host.ts';
import { ModelError } from '../agent/model.ts';
import { planWithModel } from '../agent/planner.ts';
import { doJob, runWorkers } from '../agent/workers.ts';
import { runGoalLoop, type LoopInput } from '../harness/goal/loop.ts';
import { NO_RUN } from '../harness/state/change.ts';
import { viewProject } from '../harness/state/project.ts';
import type { NodePorts } from '../node/ports.ts';
import { callTool, findTool } from '../tools/registry.ts';
import type { ToolContext } from '../tools/tool.ts';
import { borrowModel, withAgents, type Lender } from './lender.ts';

/** The use cases that need the editor's models, documents or dialog. */
export const AGENT_JOBS = {
  driveToGate: job(driveToGate),
  takeStep: job(takeStep),
  doJob: job(doJob),

  planWithModel: job(async (host, runId: string, why: string) => {
    const run = await viewProject(host.ports, runId, (project) => project.run);
    return run ? planWithModel(host, run, why) : NO_RUN;
  }),

  runGoalLoop: job((host, input: Omit<LoopInput, 'advance' | 'signal'>) =>
    runGoalLoop(host.ports, { ...input, signal: host.signal, advance: (runId) => takeStep(host, runId) }),
  ),

  isReadOnlyTool: (_: NodePorts, name: string) => findTool(name).readOnly === true,

  callToolForAgent: (ports: NodePorts, lender: Lender, name: string, input: object) =>
    callTool(toolContext(ports, lender, 'copilot'), name, input),

  /** Without the next action, which the chat says in its own way. */
  callToolForChat: (ports: NodePorts, lender: Lender, name: string, input: object) =>
    findTool(name).call(toolContext(ports, lender, 'chat'), input),
};

function job<Args extends unknown[], T>(work: (host: AgentHost, ...args: Args) => Promise<T>) {
  return async (ports: NodePorts, lender: Lender, ...args: Args): Promise<T> => {
    const model = await borrowModel(lender, 'usual');
    if (!model) throw new ModelError('gone', 'the editor offers none');
    return withAgents(ports, lender, model, (host) => work(host, ...args));
  };
}

function toolContext(ports: NodePorts, lender: Lender, caller: string): ToolContext {
  const { signal, askPerson } = lender;
  return {
    ports,
    caller,
    signal,
    askPerson,
    async workers() {
      const model = await borrowModel(lender, 'usual');
      return model && ((...orders) => withAgents(ports, lender, model, (host) => runWorkers(host, ...orders)));
    },
  };
}
