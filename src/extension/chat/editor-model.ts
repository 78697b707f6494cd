import * as vscode from 'vscode';
import type { Message, Model } from '../../agent/model.ts';

/** The model that the person picked, as our loop sees it. */
export function editorModel(chat: vscode.LanguageModelChat, token: vscode.CancellationToken): Model {
  return {
    id: `${chat.vendor}/${chat.id}`,
    async *respond(messages, tools) {
      const options = {
        justification: 'RStack plans and builds the change that you asked for.',
        tools: tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
      };
      const response = await chat.sendRequest(messages.map(toEditorMessage), options, token);
      for await (const part of response.stream) {
        if (part instanceof vscode.LanguageModelTextPart) yield { type: 'text', text: part.value };
        if (part instanceof vscode.LanguageModelToolCallPart)
          yield { type: 'call', id: part.callId, name: part.name, input: part.input };
      }
    },
  };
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
