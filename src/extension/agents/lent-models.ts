import * as vscode from 'vscode';
import { modelPriceFormat } from '#formats';
import type { Message, ModelFault, Price, TextPart, ToolCall, ToolSpec } from '../../agent/model.ts';
import type { Lender, ModelRole } from '../../worker/lender.ts';
import { setting } from '../settings.ts';
import { idOf, namesOf } from './models.ts';

const FAULTS: Record<string, ModelFault> = { NoPermissions: 'no_consent', Blocked: 'quota', NotFound: 'gone' };

/** The editor's models, as our loop sees them. */
export function lendModels(
  signal: AbortSignal,
  choose: (role: ModelRole) => Promise<vscode.LanguageModelChat | undefined>,
): Lender['models'] {
  const lent = new Map<string, vscode.LanguageModelChat>();
  const chatOf = (id: string) => {
    const chat = lent.get(id);
    if (!chat) throw new Error(`The model ${id} was not lent.`);
    return chat;
  };
  return {
    async find(role) {
      const chat = await choose(role);
      if (chat) lent.set(idOf(chat), chat);
      return chat && { id: idOf(chat), maxInputTokens: chat.maxInputTokens, price: priceOf(chat) };
    },
    countTokens: async (id, text) => chatOf(id).countTokens(text),
    respond: (id, messages, tools) => respond(chatOf(id), messages, tools, signal),
  };
}

async function respond(
  chat: vscode.LanguageModelChat,
  messages: readonly Message[],
  tools: readonly ToolSpec[],
  signal: AbortSignal,
): ReturnType<Lender['models']['respond']> {
  const justification = 'RStack plans, builds and reviews the change that you asked for.';
  const cancellation = new vscode.CancellationTokenSource();
  const cancel = () => cancellation.cancel();
  signal.throwIfAborted();
  signal.addEventListener('abort', cancel);
  try {
    const options = { justification, tools: [...tools] };
    const response = await chat.sendRequest(messages.map(toEditorMessage), options, cancellation.token);
    const parts: (TextPart | ToolCall)[] = [];
    for await (const part of response.stream) {
      if (part instanceof vscode.LanguageModelTextPart) parts.push({ type: 'text', text: part.value });
      if (part instanceof vscode.LanguageModelToolCallPart)
        parts.push({ type: 'call', id: part.callId, name: part.name, input: part.input });
    }
    return { parts };
  } catch (error) {
    const fault = error instanceof vscode.LanguageModelError && FAULTS[error.code];
    if (!fault) throw error;
    return { fault, detail: error.message };
  } finally {
    signal.removeEventListener('abort', cancel);
    cancellation.dispose();
  }
}

function priceOf(chat: vscode.LanguageModelChat): Price | undefined {
  const prices = setting('agents.prices');
  const price = namesOf(chat)
    .map((name) => prices?.[name])
    .find((each) => modelPriceFormat.validate(each));
  // The editor's settings are proxies, which cannot be copied to another thread.
  return price && { input: price.input, output: price.output };
}

function toEditorMessage(message: Message): vscode.LanguageModelChatMessage {
  const text = (value: string) => new vscode.LanguageModelTextPart(value);
  if (message.role === 'user') {
    return vscode.LanguageModelChatMessage.User(
      message.parts.map((part) =>
        part.type === 'text' ? text(part.text) : new vscode.LanguageModelToolResultPart(part.id, [text(part.text)]),
      ),
    );
  }
  return vscode.LanguageModelChatMessage.Assistant(
    message.parts.map((part) =>
      part.type === 'text'
        ? text(part.text)
        : new vscode.LanguageModelToolCallPart(part.id, part.name, part.input ?? {}),
    ),
  );
}
