import { messageOf } from '../core/text.ts';
import type { Dispatcher } from './dispatcher.ts';
import type { AgentHost } from './host.ts';
import type { Message, TextPart, ToolAnswer, ToolCall } from './model.ts';
import type { AgentTool } from './tools/tool.ts';

export interface Assignment<Result> {
  prompt: string;
  dispatcher: Dispatcher;
  /** Calling this tool is the only way to finish. */
  submit: AgentTool<Result>;
  mostTurns: number;
}

export type LoopOutcome<Result> = { turns: number } & ({ result: Result } | { gaveUp: string });

/** Lets the model work until it submits, stops calling tools, or runs out of turns. Throws when cancelled. */
export async function runLoop<Result>(host: AgentHost, assignment: Assignment<Result>): Promise<LoopOutcome<Result>> {
  const { prompt, dispatcher, submit, mostTurns } = assignment;
  const messages: Message[] = [{ role: 'user', parts: [{ type: 'text', text: prompt }] }];
  let reminded = false;

  for (let turns = 1; turns <= mostTurns; turns++) {
    const parts: (TextPart | ToolCall)[] = [];
    for await (const part of host.model.respond(messages, [...dispatcher.tools, submit], host.signal)) parts.push(part);
    host.signal.throwIfAborted();
    if (parts.length) messages.push({ role: 'assistant', parts });

    const calls = parts.filter((part) => part.type === 'call');
    if (!calls.length) {
      const said = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
      if (reminded) return { turns, gaveUp: `The model stopped without calling ${submit.name}. ${said}`.trim() };
      reminded = true;
      messages.push({ role: 'user', parts: [{ type: 'text', text: `Go on, and finish by calling ${submit.name}.` }] });
      continue;
    }

    const answers: ToolAnswer[] = [];
    // Submitting comes last, so that edits sent in the same turn are not lost.
    for (const call of calls.toSorted((a, b) => Number(a.name === submit.name) - Number(b.name === submit.name))) {
      if (call.name !== submit.name) {
        answers.push({ type: 'answer', id: call.id, text: await dispatcher.dispatch(call) });
        host.signal.throwIfAborted();
        continue;
      }
      try {
        return { turns, result: submit.prepare(host, call.input) };
      } catch (error) {
        answers.push({ type: 'answer', id: call.id, text: `Error: ${messageOf(error)}` });
      }
    }
    messages.push({ role: 'user', parts: answers });
  }
  return { turns: mostTurns, gaveUp: `The model used all ${mostTurns} turns without calling ${submit.name}.` };
}
