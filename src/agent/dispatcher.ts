import { messageOf } from '../core/text.ts';
import type { SessionHost, Guard } from './host.ts';
import type { Instructions } from './instructions.ts';
import type { ToolCall } from './model.ts';
import type { AgentTool } from './tools/tool.ts';
import type { Usage } from './usage.ts';

interface Equipment {
  tools: readonly AgentTool[];
  guard: Guard;
  instructions: Instructions;
}

/** Every tool call of our own agents passes through here: parse, guard, count, run. A failure becomes the answer. */
export class Dispatcher {
  private readonly host: SessionHost;
  private readonly equipment: Equipment;
  readonly usage: Usage;

  constructor(host: SessionHost, equipment: Equipment, usage: Usage) {
    this.host = host;
    this.equipment = equipment;
    this.usage = usage;
  }

  get tools(): readonly AgentTool[] {
    return this.equipment.tools;
  }

  async dispatch(call: ToolCall): Promise<{ text: string; worked: boolean }> {
    this.usage.toolCalls++;
    try {
      const outcome = await this.run(call);
      return 'refusal' in outcome
        ? { text: `Refused: ${outcome.refusal}`, worked: false }
        : { ...outcome, worked: true };
    } catch (error) {
      return { text: `Error: ${messageOf(error)}`, worked: false };
    }
  }

  private async run({ name, input }: ToolCall): Promise<{ text: string } | { refusal: string }> {
    const { tools, guard, instructions } = this.equipment;
    const tool = tools.find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`There is no tool ${name}. Use ${tools.map((each) => each.name).join(', ')}.`);
    const { action, activity, run } = tool.prepare(this.host, input);

    const unread = action?.kind === 'write' && (await instructions.newFor(action.path));
    if (unread) return { refusal: `read these first, then send the change again.\n\n${unread}` };
    const denial = action && (await guard(action));
    if (denial) return { refusal: denial };
    this.host.signal.throwIfAborted();

    if (action && action.kind !== 'read') this.usage.actions++;
    this.host.report({ type: 'activity', text: activity });
    const text = await run();
    // Only now, since instructions are given once, and a call that fails would lose them.
    const rules = action?.kind === 'read' ? await instructions.newFor(action.path) : '';
    return { text: [text, rules].filter(Boolean).join('\n\n') };
  }
}
