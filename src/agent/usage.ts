import type { Price } from './model.ts';

/** What the harness saw one agent use. Nothing here is the model's own report. */
export class Usage {
  requests = 0;
  toolCalls = 0;
  /** The tool calls that were edits and commands. */
  actions = 0;
  inputTokens = 0;
  outputTokens = 0;

  /** The fields of `cost_recorded`. Money is never guessed: without a price there is no `usd`. */
  asEvent(price: Price | undefined) {
    const { requests, toolCalls, inputTokens, outputTokens } = this;
    return {
      requests,
      tool_calls: toolCalls,
      tokens: inputTokens + outputTokens,
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      ...(price && { currency: 'USD', usd: Math.round(inputTokens * price.input + outputTokens * price.output) / 1e6 }),
    };
  }
}
