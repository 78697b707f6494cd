import * as vscode from 'vscode';
import { modelPriceFormat } from '#formats';
import { ModelError, type Message, type Model, type ModelFault, type Price } from '../../agent/model.ts';

const FAULTS: Record<string, ModelFault> = { NoPermissions: 'no_consent', Blocked: 'quota', NotFound: 'gone' };

/** A model of the editor, as our loop sees it. */
export function editorModel(chat: vscode.LanguageModelChat): Model {
  return {
    id: idOf(chat),
    maxInputTokens: chat.maxInputTokens,
    price: priceOf(chat),
    countTokens: async (text) => chat.countTokens(text),

    async *respond(messages, tools, signal) {
      const options = {
        justification: 'RStack plans, builds and reviews the change that you asked for.',
        tools: tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
      };
      const cancellation = new vscode.CancellationTokenSource();
      const cancel = () => cancellation.cancel();
      signal.throwIfAborted();
      signal.addEventListener('abort', cancel);
      try {
        const response = await chat.sendRequest(messages.map(toEditorMessage), options, cancellation.token);
        for await (const part of response.stream) {
          if (part instanceof vscode.LanguageModelTextPart) yield { type: 'text', text: part.value };
          if (part instanceof vscode.LanguageModelToolCallPart)
            yield { type: 'call', id: part.callId, name: part.name, input: part.input };
        }
      } catch (error) {
        if (!(error instanceof vscode.LanguageModelError)) throw error;
        const fault = FAULTS[error.code];
        throw fault ? new ModelError(fault, error.message) : error;
      } finally {
        signal.removeEventListener('abort', cancel);
        cancellation.dispose();
      }
    },
  };
}

export function idOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

/** What a setting may call a model, most exact first. */
export function namesOf(chat: vscode.LanguageModelChat): string[] {
  return [idOf(chat), chat.id, chat.name, chat.family];
}

function priceOf(chat: vscode.LanguageModelChat): Price | undefined {
  const prices = vscode.workspace.getConfiguration('rstack.agents').get<Record<string, unknown>>('prices', {});
  return namesOf(chat)
    .map((name) => prices[name])
    .find((price) => modelPriceFormat.validate(price));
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
