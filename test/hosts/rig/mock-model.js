import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const asText = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

/** For each API: how to tell its requests, what they offer and report, and the events that carry a call or the end. */
const APIS = [
  {
    path: /\/chat\/completions/,
    tools: (body) => (body.tools ?? []).map((tool) => tool.function ?? tool.custom),
    results: (body) => body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content),
    reply(call, { model, stream }) {
      const invoked = call && { name: call.name, arguments: JSON.stringify(call.input) };
      const message = call
        ? { role: 'assistant', tool_calls: [{ index: 0, id: call.id, type: 'function', function: invoked }] }
        : { role: 'assistant', content: 'Finished.' };
      const choice = { index: 0, finish_reason: call ? 'tool_calls' : 'stop', [stream ? 'delta' : 'message']: message };
      const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
      const object = stream ? 'chat.completion.chunk' : 'chat.completion';
      const reply = { id: 'reply', created: 1, model, object, choices: [choice], usage };
      return stream ? [reply, '[DONE]'] : reply;
    },
  },
  {
    path: /\/responses/,
    tools: (body) =>
      [...(body.tools ?? []), ...body.input.flatMap((item) => item.tools ?? [])]
        .flatMap((tool) => tool.tools?.map((inner) => ({ ...inner, namespace: tool.name })) ?? [tool])
        .filter(({ name }) => name),
    results: (body) => body.input.filter(({ type }) => type?.endsWith('_output')).map(({ output }) => output),
    reply(call, { model }) {
      const named = call && { id: `item_${call.id}`, call_id: call.id, name: call.name, namespace: call.namespace };
      const item = !call
        ? { type: 'message', id: 'end', role: 'assistant', content: [{ type: 'output_text', text: 'Finished.' }] }
        : typeof call.input === 'string'
          ? { type: 'custom_tool_call', ...named, input: call.input }
          : { type: 'function_call', ...named, arguments: JSON.stringify(call.input) };
      const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
      const response = { id: 'reply', object: 'response', model, status: 'completed', output: [item], usage };
      return [
        { type: 'response.created', response: { ...response, status: 'in_progress', output: [] } },
        { type: 'response.output_item.added', output_index: 0, item },
        { type: 'response.output_item.done', output_index: 0, item },
        { type: 'response.completed', response },
      ];
    },
  },
  {
    path: /generateContent/i,
    tools: (body) => (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []),
    results: (body) =>
      body.contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse?.response ?? []),
    reply(call, _body, url) {
      const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: 'Finished.' };
      const reply = {
        candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
        usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
      };
      return url.includes('stream') ? [reply] : reply;
    },
  },
];

/** A step that calls one of our tools, under whatever prefix the client gives it. */
export const sdlc = (name, input = {}) => ({ tool: new RegExp(`sdlc_${name}$`), input });

/**
 * A model on loopback that makes one tool call a turn. A step is `{tool: RegExp, input}`, or an async function of the
 * results so far and the request that returns one; there a test can act as the person. Each step is worked out once, whatever the
 * client retries.
 */
export async function serveMockModel(steps) {
  const model = { results: [], tools: [], failure: undefined };
  const planned = [];

  async function nextCall(tools, results, body) {
    const index = results.length;
    Object.assign(model, { results, tools: tools.map(({ name }) => name) });
    if (index >= steps.length) return undefined;
    const step = await (planned[index] ??=
      typeof steps[index] === 'function' ? steps[index](results, body) : steps[index]);
    const tool = tools.find(({ name }) => step.tool.test(name));
    if (!tool) throw new Error(`No tool matches ${step.tool}. The client offers: ${model.tools.join(', ')}`);
    return { id: `call_${index}`, name: tool.name, namespace: tool.namespace, input: step.input };
  }

  const server = createServer(async (request, response) => {
    const api = request.method === 'POST' && APIS.find(({ path }) => path.test(request.url));
    if (!api) return response.writeHead(404).end('{}');
    const body = await json(request);
    const tools = api.tools(body);
    // Clients also ask for titles and the like, always without tools.
    const pending = tools.length ? nextCall(tools, api.results(body).map(asText), body) : Promise.resolve();
    const reply = api.reply(await pending.catch((error) => void (model.failure ??= error)), body, request.url);
    const streams = Array.isArray(reply);
    response.writeHead(200, { 'content-type': streams ? 'text/event-stream' : 'application/json' });
    const frame = (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${asText(event)}\n\n`;
    response.end(streams ? reply.map(frame).join('') : asText(reply));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(model, {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  });
}
