export interface TextPart {
  type: 'text';
  text: string;
}

export interface ToolCall {
  type: 'call';
  id: string;
  name: string;
  input: unknown;
}

export interface ToolAnswer {
  type: 'answer';
  id: string;
  text: string;
}

export type Message =
  { role: 'user'; parts: (TextPart | ToolAnswer)[] } | { role: 'assistant'; parts: (TextPart | ToolCall)[] };

export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
}

/** Whatever model the host lends us. */
export interface Model {
  id: string;
  respond(
    messages: readonly Message[],
    tools: readonly ToolSpec[],
    signal: AbortSignal,
  ): AsyncIterable<TextPart | ToolCall>;
}
