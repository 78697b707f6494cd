import { parseStrictJson } from '../core/formats/reading.ts';
import { textOf, type Conversation } from './conversation.ts';
import type { AgentHost } from './host.ts';
import { asModelError, type ReportedUsage, type TextPart, type ToolCall, type ToolSpec } from './model.ts';
import type { Usage } from './usage.ts';

const WAITS_MS = [2000, 8000, 30_000];
const LONGEST_WAIT_MS = 120_000;
const MOST_RECOVERIES = 3;
const SHORTER_PLEASE = 'Your last reply was cut off or was not valid JSON. Send less at a time, in smaller edits.';

export type Reply = (TextPart | ToolCall)[];

/** One reply from the model, through rate limits and a full context. Throws a ModelError when there is none to have. */
export async function requestReply(
  host: AgentHost,
  conversation: Conversation,
  tools: readonly ToolSpec[],
  usage: Usage,
): Promise<Reply> {
  const waits = [...WAITS_MS];
  for (let recoveries = 0; ;) {
    await conversation.fit();
    try {
      return await requestOnce(host, conversation, tools, usage);
    } catch (thrown) {
      host.signal.throwIfAborted();
      const error = asModelError(thrown);
      const planned = error.fault === 'busy' ? waits.shift() : undefined;
      const wait = planned && (error.retryAfterMs ?? planned);
      if (wait !== undefined && wait <= LONGEST_WAIT_MS) {
        host.report({ type: 'activity', text: `The model is busy. Trying again in ${Math.ceil(wait / 1000)} s` });
        await host.wait(wait);
      } else if (error.fault === 'context_full' && recoveries++ < MOST_RECOVERIES) {
        conversation.distrustTheCount();
      } else if (error.fault === 'bad_reply' && recoveries++ < MOST_RECOVERIES) {
        await conversation.add([], [{ type: 'text', text: SHORTER_PLEASE }]);
      } else {
        throw error;
      }
    }
  }
}

async function requestOnce(
  { model, signal }: AgentHost,
  conversation: Conversation,
  tools: readonly ToolSpec[],
  usage: Usage,
): Promise<Reply> {
  const calls: ToolCall[] = [];
  let text = '';
  let reported: ReportedUsage | undefined;
  for await (const part of model.respond(conversation.messages, tools, signal)) {
    if (part.type === 'text') text += part.text;
    else if (part.type === 'call') calls.push(part);
    else reported = part;
  }
  signal.throwIfAborted();

  usage.requests++;
  const reply: Reply = [
    ...(text.trim() ? [{ type: 'text', text } as const] : []),
    ...calls.map((call, index) => ({
      ...call,
      // Providers match answers to calls by id, and some models give none, or the same one twice.
      id: call.id && calls.findIndex(({ id }) => id === call.id) === index ? call.id : `c${usage.requests}x${index}`,
      // A name that providers would reject in the next request's history.
      name: call.name.replace(/^functions\./, '').replace(/[^\w-]/g, '_') || 'unnamed',
      input: asParameters(call.input),
    })),
  ];
  usage.inputTokens += reported?.inputTokens ?? conversation.tokens;
  usage.outputTokens += reported?.outputTokens ?? (await model.countTokens(textOf(reply)));
  return reply;
}

/** Models send parameters as a JSON string, and null for what they mean to leave out. */
function asParameters(input: unknown): object {
  const value = typeof input === 'string' ? parseStrictJson(input.trim() || '{}') : (input ?? {});
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return { not_a_json_object: input };
  return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null));
}
