import * as vscode from 'vscode';
import { inert } from '../messages.ts';

interface TextQuestion {
  title: string;
  prompt: string;
  optional?: boolean;
  /** What the box starts with. */
  value?: string;
  /** Returns what is wrong with an answer. */
  objection?: (text: string) => string | undefined;
}

interface Choice<T> {
  label: string;
  description?: string;
  detail?: string;
  value: T;
}

/** The text that a caller passed to the command, else what the person types. Undefined if they press Escape. */
export async function askText(given: unknown, question: TextQuestion): Promise<string | undefined> {
  const { title, prompt, optional, value, objection } = question;
  const validateInput = (text: string) => (text.trim() || optional ? objection?.(text) : 'This cannot be empty.');
  if (typeof given === 'string' && !validateInput(given)) return given;
  return vscode.window.showInputBox({ title, prompt: inert(prompt), value, validateInput, ignoreFocusOut: true });
}

/** Undefined if the person presses Escape. */
export async function askChoice<T>(title: string, placeHolder: string, choices: Choice<T>[]): Promise<T | undefined> {
  // A list draws `$(name)` as an icon.
  const plain = (text = '') => inert(text).replaceAll('$(', '\\$(');
  const items = choices.map(({ label, description, detail, value }) => ({
    label: plain(label),
    description: plain(description),
    detail: plain(detail),
    value,
  }));
  const options = { title, placeHolder, matchOnDescription: true, matchOnDetail: true, ignoreFocusOut: true };
  return (await vscode.window.showQuickPick(items, options))?.value;
}

/** Asks only when there is more than one. */
export function askIfSeveral<T>(title: string, placeHolder: string, choices: Choice<T>[]): Promise<T | undefined> {
  return choices.length > 1 ? askChoice(title, placeHolder, choices) : Promise.resolve(choices[0]?.value);
}
