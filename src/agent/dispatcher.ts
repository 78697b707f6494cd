import { messageOf } from '../core/text.ts';
import type { AgentHost } from './host.ts';
import type { ToolCall } from './model.ts';
import type { AgentTool } from './tools/tool.ts';

/** Every tool call of our own agents passes through here: parse, count, guard, run. A failure becomes the answer. */
export class Dispatcher {
  /** Edits and commands. Reading is free. */
  actions = 0;

  constructor(
    private readonly host: AgentHost,
    readonly tools: readonly AgentTool[],
    private readonly mostActions: number,
  ) {}

  async dispatch({ name, input }: ToolCall): Promise<string> {
    try {
      const tool = this.tools.find((candidate) => candidate.name === name);
      if (!tool) return `Error: there is no tool ${name}. Use ${this.tools.map((each) => each.name).join(', ')}.`;
      const { action, activity, run } = tool.prepare(this.host, input);

      const counts = action.kind !== 'read';
      if (counts && this.actions >= this.mostActions) {
        return `Refused: the budget of ${this.mostActions} edits and commands is spent. Submit what you have.`;
      }
      const denial = await this.host.guard(action);
      if (denial) return `Refused: ${denial}`;
      this.host.signal.throwIfAborted();

      if (counts) this.actions++;
      this.host.report({ type: 'activity', text: activity });
      return await run();
    } catch (error) {
      return `Error: ${messageOf(error)}`;
    }
  }
}
