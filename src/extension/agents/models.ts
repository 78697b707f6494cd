import * as vscode from 'vscode';
import { inert, warn } from '../messages.ts';
import { setting } from '../settings.ts';

const LAST_PICKED = 'rstack.agents.lastModel';

/** Asks which model to use, with the last choice first. Undefined if the person presses Escape. */
export async function pickModel(memory: vscode.Memento): Promise<vscode.LanguageModelChat | undefined> {
  const models = await vscode.lm.selectChatModels();
  if (!models.length) {
    throw new Error(
      'No language model is available. Sign in to Copilot or add one with Chat: Manage Language Models. To work without one, run RStack: Do the Next Action.',
    );
  }
  const isLast = (model: vscode.LanguageModelChat) => Number(idOf(model) === memory.get(LAST_PICKED));
  const picked = await vscode.window.showQuickPick(
    models
      .toSorted((a, b) => isLast(b) - isLast(a))
      .map((model) => ({ label: inert(model.name), description: inert(idOf(model)), model })),
    { title: 'RStack: Run Until Next Gate', placeHolder: 'Which model does the work?', matchOnDescription: true },
  );
  if (picked) await memory.update(LAST_PICKED, idOf(picked.model));
  return picked?.model;
}

/** The model that a setting names. A name that matches none is reported, and no other model is put in its place. */
export async function modelFromSetting(
  role: 'workerModel' | 'escalatedModel',
  override?: string,
): Promise<vscode.LanguageModelChat | undefined> {
  const name = override || setting(`agents.${role}`);
  if (!name) return undefined;
  const models = await vscode.lm.selectChatModels();
  const rank = (model: vscode.LanguageModelChat) => namesOf(model).indexOf(name);
  const [found] = models.filter((model) => rank(model) >= 0).sort((a, b) => rank(a) - rank(b));
  if (!found) warn(`There is no model "${name}" for rstack.agents.${role}. Available: ${models.map(idOf).join(', ')}.`);
  return found;
}

export function idOf({ vendor, id }: vscode.LanguageModelChat): string {
  return `${vendor}/${id}`;
}

/** What a setting may call a model, most exact first. */
export function namesOf(chat: vscode.LanguageModelChat): string[] {
  return [idOf(chat), chat.id, chat.name, chat.family];
}
