// Offers the editor a language model whose replies come from the ScriptedModel in the test's process.
const vscode = require('vscode');

const MODEL = {
  id: 'model',
  name: 'Scripted',
  family: 'scripted',
  version: '1',
  maxInputTokens: 900_000,
  maxOutputTokens: 8000,
  capabilities: { toolCalling: true },
  isUserSelectable: true,
};

function fromEditor(part) {
  if (part instanceof vscode.LanguageModelToolCallPart)
    return { type: 'call', id: part.callId, name: part.name, input: part.input };
  const textOf = ({ value }) => (typeof value === 'string' ? value : '');
  if (part instanceof vscode.LanguageModelToolResultPart)
    return { type: 'answer', id: part.callId, text: part.content.map(textOf).join('') };
  return { type: 'text', text: textOf(part) };
}

async function provideLanguageModelChatResponse(_model, messages, { tools = [] }, progress, token) {
  // The editor also asks for chat titles and the like, always without tools.
  if (!tools.length) return progress.report(new vscode.LanguageModelTextPart('Scripted'));
  const cancelled = new AbortController();
  token.onCancellationRequested(() => cancelled.abort());
  const body = JSON.stringify({ tools, messages: messages.map(({ content }) => ({ parts: content.map(fromEditor) })) });
  const response = await fetch(process.env.SCRIPTED_MODEL_URL, { method: 'POST', body, signal: cancelled.signal });
  if (!response.ok) throw new Error(await response.text());
  for (const { type, id, name, input, text } of await response.json()) {
    progress.report(
      type === 'call' ? new vscode.LanguageModelToolCallPart(id, name, input) : new vscode.LanguageModelTextPart(text),
    );
  }
}

/** The least agent that there can be: it runs the model's calls through the editor until the model makes none. */
async function useTools() {
  const [model] = await vscode.lm.selectChatModels({ vendor: 'scripted' });
  const tools = vscode.lm.tools.filter(({ name }) => name.startsWith('sdlc_'));
  const messages = [vscode.LanguageModelChatMessage.User('Use the tools.')];
  for (;;) {
    const [call] = await Array.fromAsync((await model.sendRequest(messages, { tools })).stream);
    if (!(call instanceof vscode.LanguageModelToolCallPart)) return;
    const { content } = await vscode.lm.invokeTool(call.name, { input: call.input }).then(
      (result) => result,
      (error) => ({ content: [new vscode.LanguageModelTextPart(error.message)] }),
    );
    messages.push(
      vscode.LanguageModelChatMessage.Assistant([call]),
      vscode.LanguageModelChatMessage.User([new vscode.LanguageModelToolResultPart(call.callId, content)]),
    );
  }
}

exports.activate = () => {
  vscode.commands.registerCommand('scripted.useTools', useTools);
  const changed = new vscode.EventEmitter();
  vscode.lm.registerLanguageModelChatProvider('scripted', {
    onDidChangeLanguageModelChatInformation: changed.event,
    provideLanguageModelChatInformation: () => [MODEL],
    provideTokenCount: async (_model, text) => Math.ceil(JSON.stringify(text).length / 4),
    provideLanguageModelChatResponse,
  });
  changed.fire();
  // Not awaited: VS Code 1.114 lists a vendor's models only once its extension has finished activating.
  void vscode.lm.selectChatModels({ vendor: 'scripted' }).then(() => {
    const ready = vscode.window.createStatusBarItem();
    ready.text = 'Scripted model';
    ready.show();
  });
};
