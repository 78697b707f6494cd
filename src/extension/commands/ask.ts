import * as vscode from 'vscode';

interface TextQuestion {
  title: string;
  prompt: string;
  /** Returns what is wrong with an answer. */
  objection?: (text: string) => string | undefined;
}

/** The text that a caller passed to the command, else what the person types. Undefined if they press Escape. */
export async function askText(given: unknown, { title, prompt, objection }: TextQuestion): Promise<string | undefined> {
  const validateInput = (text: string) => (text.trim() ? objection?.(text) : 'This cannot be empty.');
  if (typeof given === 'string' && !validateInput(given)) return given;
  return vscode.window.showInputBox({ title, prompt, validateInput, ignoreFocusOut: true });
}
