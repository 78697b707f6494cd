import { clip, messageOf, oneLine } from '../core/text.ts';
import { Conversation, textOf } from './conversation.ts';
import type { Dispatcher } from './dispatcher.ts';
import type { SessionHost } from './host.ts';
import type { TextPart, ToolAnswer, ToolCall } from './model.ts';
import { requestReply } from './request.ts';
import type { AgentTool } from './tools/tool.ts';

const MOST_REMINDERS = 2;
const WARN_WITH_TURNS_LEFT = 3;

export interface Assignment<Result> {
  prompt: string;
  dispatcher: Dispatcher;
  /** Calling this tool is the only way to finish. */
  submit: AgentTool<Result>;
  /** Says what is still missing, so that the model can make it good before anything is judged. */
  objection?: (result: Result) => string | undefined;
  /** For a job whose result is prose: a reply without calls is then the result. */
  fromWords?: (text: string) => Result;
  mostTurns: number;
}

export type LoopOutcome<Result> = { result: Result } | { gaveUp: string };

/**
 * Lets the model work until it submits, stops calling tools, or runs out of turns. Throws when cancelled, and when
 * the model cannot be reached.
 */
export async function runLoop<Result>(host: SessionHost, assignment: Assignment<Result>): Promise<LoopOutcome<Result>> {
  const { dispatcher, submit, fromWords, mostTurns } = assignment;
  // Left to themselves, many models make one call a turn and run out while they are still reading.
  const prompt = `${assignment.prompt}\nYou have ${mostTurns} turns, so send calls together when none needs another's result.`;
  const tools = [...dispatcher.tools, submit];
  const conversation = new Conversation(
    host.model,
    prompt,
    await host.model.countTokens(prompt + JSON.stringify(tools)),
  );
  let reminders = 0;

  for (let turn = 1; turn <= mostTurns; turn++) {
    const reply = await requestReply(host, conversation, tools, dispatcher.usage);
    const calls = reply.filter((part) => part.type === 'call');
    if (!calls.length) {
      const said = textOf(reply);
      if (fromWords && said) return { result: fromWords(said) };
      if (reminders++ === MOST_REMINDERS) {
        return { gaveUp: `The model stopped without calling ${submit.name}. ${clip(oneLine(said), 500)}`.trim() };
      }
      await conversation.add(reply, [note(`Words change nothing. Go on with the tools, then call ${submit.name}.`)]);
      continue;
    }

    const outcome = await answerCalls(host, assignment, calls);
    if ('result' in outcome) return outcome;
    const left = mostTurns - turn;
    const last = outcome.answers.at(-1);
    // Within the answer, since some providers want nothing but answers in the message that follows calls.
    if (last && left <= WARN_WITH_TURNS_LEFT) last.text += `\n\n[Turns left: ${left}. Finish with ${submit.name}.]`;
    await conversation.add(reply, outcome.answers);
  }
  return { gaveUp: `The model used all ${mostTurns} turns without calling ${submit.name}.` };
}

/** Calls run in order, and a submission last: it stands only if every edit sent with it worked. */
async function answerCalls<Result>(
  host: SessionHost,
  { dispatcher, submit, objection }: Assignment<Result>,
  calls: ToolCall[],
): Promise<{ result: Result } | { answers: ToolAnswer[] }> {
  const texts = new Map<ToolCall, string>();
  let allWorked = true;
  for (const call of calls.filter(({ name }) => name !== submit.name)) {
    const { text, worked } = await dispatcher.dispatch(call);
    host.signal.throwIfAborted();
    texts.set(call, text);
    allWorked &&= worked;
  }
  for (const call of calls.filter(({ name }) => name === submit.name)) {
    try {
      const result = submit.prepare(host, call.input);
      const missing = allWorked ? objection?.(result) : 'Another call of this turn failed. Deal with that first.';
      if (!missing) return { result };
      texts.set(call, `Not submitted: ${missing}`);
    } catch (error) {
      texts.set(call, `Error: ${messageOf(error)}`);
    }
  }
  return { answers: calls.map((call) => ({ type: 'answer', id: call.id, text: texts.get(call) ?? '' })) };
}

function note(text: string): TextPart {
  return { type: 'text', text };
}
