import { clip } from '../core/text.ts';
import { ModelError, type Message, type Model, type TextPart, type ToolAnswer, type ToolCall } from './model.ts';

/** Providers add tokens of their own to every message and tool, which no count of ours sees. */
const USABLE_SHARE = 0.85;
const WORTH_ELIDING = 400;
export const ELIDED = '[Removed to save room. Ask again if you need it.]';
const TURNS_DROPPED = '\n\n[Your earliest turns were removed to save room. The files are as you left them.]';

interface Turn {
  said: (TextPart | ToolCall)[];
  heard: (TextPart | ToolAnswer)[];
  tokens: number;
}

/** One agent's messages, kept inside the model's context window. A call and its answer stay or go together. */
export class Conversation {
  private turns: Turn[] = [];
  private dropped = false;
  private room: number;
  private readonly model: Model;
  private readonly prompt: string;
  private readonly fixedTokens: number;

  /** @param fixedTokens Of the prompt and the tools, which every request carries. */
  constructor(model: Model, prompt: string, fixedTokens: number) {
    this.model = model;
    this.prompt = prompt;
    this.fixedTokens = fixedTokens;
    this.room = model.maxInputTokens * USABLE_SHARE;
  }

  get tokens(): number {
    return this.turns.reduce((sum, { tokens }) => sum + tokens, this.fixedTokens);
  }

  get messages(): Message[] {
    const opening: Message = {
      role: 'user',
      parts: [{ type: 'text', text: this.prompt + (this.dropped ? TURNS_DROPPED : '') }],
    };
    const exchanges = this.turns.flatMap(({ said, heard }): Message[] => [
      { role: 'assistant', parts: said },
      { role: 'user', parts: heard },
    ]);
    return [opening, ...exchanges];
  }

  async add(said: Turn['said'], heard: Turn['heard']): Promise<void> {
    // Some providers reject an empty message.
    this.turns.push(await this.counted(said.length ? said : [{ type: 'text', text: '(no reply)' }], heard));
  }

  /** For when the provider says that a request which we took to fit does not. */
  distrustTheCount(): void {
    this.room = this.tokens * 0.7;
  }

  /** Gives up old output first, then old turns, and last of all the end of the newest output. */
  async fit(): Promise<void> {
    for (const [index, turn] of this.turns.slice(0, -1).entries()) {
      if (this.tokens <= this.room) return;
      this.turns[index] = await this.shortened(turn, WORTH_ELIDING, () => ELIDED);
    }
    while (this.tokens > this.room && this.turns.length > 1) {
      this.turns.shift();
      this.dropped = true;
    }
    const [newest] = this.turns;
    for (let keep = 8000; newest && this.tokens > this.room && keep >= 250; keep /= 2) {
      const cut = (text: string) => `${clip(text, keep)}\n[Cut to fit. Ask for less at a time.]`;
      this.turns = [await this.shortened(newest, keep, cut)];
    }
    if (this.tokens > this.room) throw new ModelError('context_full', `it needs about ${this.tokens} tokens`);
  }

  private async shortened(turn: Turn, longest: number, shorten: (text: string) => string): Promise<Turn> {
    const short = (text: string) => (text.length > longest ? shorten(text) : text);
    const said = turn.said.map((part) =>
      part.type === 'text' ? { ...part, text: short(part.text) } : { ...part, input: mapStrings(part.input, short) },
    );
    return this.counted(
      said,
      turn.heard.map((part) => ({ ...part, text: short(part.text) })),
    );
  }

  private async counted(said: Turn['said'], heard: Turn['heard']): Promise<Turn> {
    return { said, heard, tokens: await this.model.countTokens(textOf([...said, ...heard])) };
  }
}

export function textOf(parts: readonly (TextPart | ToolCall | ToolAnswer)[]): string {
  return parts.map((part) => (part.type === 'call' ? part.name + JSON.stringify(part.input) : part.text)).join('\n');
}

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  return JSON.parse(JSON.stringify(value), (_, each: unknown) => (typeof each === 'string' ? change(each) : each));
}
