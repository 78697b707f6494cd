import { setTimeout as sleep } from 'node:timers/promises';
import type { AgentHost, Workspace } from '../agent/host.ts';
import { ModelError, type Message, type Model, type ModelFault } from '../agent/model.ts';
import type { TextPart, ToolCall, ToolSpec } from '../agent/model.ts';
import { diskWorkspace } from '../node/disk-workspace.ts';
import type { NodePorts } from '../node/ports.ts';

export type ModelRole = 'usual' | 'escalated';

/** What the editor lends our agents. Only data comes back from its thread, so a model is spoken of by its id. */
export interface Lender extends Pick<AgentHost, 'signal' | 'report' | 'askPerson'> {
  documents: Pick<Workspace, 'read' | 'write' | 'remove'>;
  models: {
    find: (role: ModelRole) => Promise<Pick<Model, 'id' | 'maxInputTokens' | 'price'> | undefined>;
    countTokens: (id: string, text: string) => Promise<number>;
    respond: (
      id: string,
      messages: readonly Message[],
      tools: readonly ToolSpec[],
    ) => Promise<{ parts: (TextPart | ToolCall)[] } | { fault: ModelFault; detail: string }>;
  };
}

const busy = new WeakSet<NodePorts>();

/** Puts our agents to work on a project. One job at a time: two would both build the claimed task. */
export async function withAgents<T>(
  ports: NodePorts,
  lender: Lender,
  model: Model,
  job: (host: AgentHost) => Promise<T>,
): Promise<T> {
  if (busy.has(ports)) throw new Error('RStack is already at work in this folder. Let it finish, or cancel it first.');
  const { signal, report, askPerson, documents } = lender;
  busy.add(ports);
  try {
    return await job({
      ports,
      signal,
      report,
      askPerson,
      model,
      workspace: { ...diskWorkspace(ports), ...documents },
      wait: (milliseconds) => sleep(milliseconds, undefined, { signal }),
      escalatedModel: () => borrowModel(lender, 'escalated'),
    });
  } finally {
    busy.delete(ports);
  }
}

export async function borrowModel({ models }: Lender, role: ModelRole): Promise<Model | undefined> {
  const found = await models.find(role);
  return (
    found && {
      ...found,
      countTokens: (text) => models.countTokens(found.id, text),
      async *respond(messages, tools) {
        const specs = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
        const response = await models.respond(found.id, messages, specs);
        if ('fault' in response) throw new ModelError(response.fault, response.detail);
        yield* response.parts;
      },
    }
  );
}
