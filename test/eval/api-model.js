import { ModelError } from '../../src/agent/model.ts';

const REQUEST_TIMEOUT_MS = 600_000;

/** A model behind an OpenAI-compatible Chat Completions endpoint. */
export function apiModel({ url, key, model, contextTokens, price }) {
  return {
    id: model,
    maxInputTokens: contextTokens,
    price,
    // Only for fitting the context: the endpoint reports what a request really used.
    countTokens: async (text) => Math.ceil(text.length / 3),

    async *respond(messages, tools, signal) {
      const response = await fetch(`${url.replace(/\/$/, '')}/chat/completions`, {
        method: 'POST',
        redirect: 'error',
        signal: AbortSignal.any([signal, AbortSignal.timeout(REQUEST_TIMEOUT_MS)]),
        headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
        body: JSON.stringify({
          model,
          messages: messages.flatMap(toApiMessages),
          tools: tools.map(({ name, description, inputSchema }) => ({
            type: 'function',
            function: { name, description, parameters: inputSchema },
          })),
        }),
      });
      if (!response.ok) {
        const detail = `${response.status} ${(await response.text()).slice(0, 500)}`;
        const seconds = Number(response.headers.get('retry-after'));
        throw seconds > 0 ? new ModelError('busy', detail, seconds * 1000) : new Error(detail);
      }

      const { choices, usage } = await response.json();
      const { message, finish_reason } = choices[0];
      if (finish_reason === 'content_filter') throw new ModelError('refused', finish_reason);
      yield { type: 'text', text: message.content ?? message.refusal ?? '' };
      for (const { id, function: invoked } of message.tool_calls ?? []) {
        yield { type: 'call', id, name: invoked.name, input: invoked.arguments };
      }
      if (usage) yield { type: 'usage', inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens };
    },
  };
}

function toApiMessages({ role, parts }) {
  const ofType = (type) => parts.filter((part) => part.type === type);
  const content = ofType('text')
    .map(({ text }) => text)
    .join('\n');
  if (role === 'user') {
    const answers = ofType('answer').map(({ id, text }) => ({ role: 'tool', tool_call_id: id, content: text }));
    return content ? [...answers, { role, content }] : answers;
  }
  const calls = ofType('call').map(({ id, name, input }) => ({
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  return [{ role, content: content || null, ...(calls.length > 0 && { tool_calls: calls }) }];
}
