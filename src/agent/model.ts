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

/** What a provider says that a request used. It replaces our own count. */
export interface ReportedUsage {
  type: 'usage';
  inputTokens: number;
  outputTokens: number;
}

export type Message =
  { role: 'user'; parts: (TextPart | ToolAnswer)[] } | { role: 'assistant'; parts: (TextPart | ToolCall)[] };

export interface ToolSpec {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
}

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
}

/** Whatever model the host lends us. */
export interface Model {
  id: string;
  maxInputTokens: number;
  price?: Price;
  countTokens(text: string): Promise<number>;
  respond(
    messages: readonly Message[],
    tools: readonly ToolSpec[],
    signal: AbortSignal,
  ): AsyncIterable<TextPart | ToolCall | ReportedUsage>;
}

/** What the loop does about each: wait, shorten the conversation, ask for a shorter reply, or stop. */
export type ModelFault =
  'busy' | 'context_full' | 'bad_reply' | 'refused' | 'no_consent' | 'quota' | 'gone' | 'unknown';

const ADVICE: Record<ModelFault, string> = {
  busy: 'The model is busy or out of reach. Wait a little, or pick another model.',
  context_full: "The task does not fit the model's context window. Pick a larger model.",
  bad_reply: "The model's replies cannot be read. Pick another model.",
  refused: 'The provider refused the request. Reword the goal, or pick another model.',
  no_consent: 'RStack may not use this model. Allow it under Accounts > Manage Language Model Access.',
  quota: "The model's quota is spent. Pick another model.",
  gone: 'The model is no longer available. Pick another model.',
  unknown: 'The model failed.',
};

/** The model could not answer. That is no fault of the work, so it never costs an attempt. */
export class ModelError extends Error {
  readonly fault: ModelFault;
  readonly retryAfterMs: number | undefined;

  constructor(fault: ModelFault, detail: string, retryAfterMs?: number) {
    super(`${ADVICE[fault]} (${detail})`);
    this.fault = fault;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Providers have no common error codes, so their wording is all that there is to go by. */
const WORDING: readonly [RegExp, ModelFault][] = [
  [/ChatQuotaExceeded|insufficient_quota|quota (is )?exceeded|credit balance/i, 'quota'],
  [/ChatRateLimited|rate.?limit|too many requests|\b429\b/i, 'busy'],
  [/exceeds token limit|context.(length|window)|prompt is too long|token count.*exceeds/i, 'context_full'],
  [/got filtered|content.(filter|management policy)/i, 'refused'],
  [/Response too long|invalid JSON/i, 'bad_reply'],
  [/overloaded|no choices|timed? ?out|network|fetch failed|ECONNRESET|server error|\b(50[0234]|529)\b/i, 'busy'],
];

export function asModelError(error: unknown): ModelError {
  if (error instanceof ModelError) return error;
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  return new ModelError(WORDING.find(([wording]) => wording.test(`${name} ${message}`))?.[1] ?? 'unknown', message);
}
