import * as vscode from 'vscode';
import { runUntilGate } from '../agents/run-until-gate.ts';
import { awaitCard } from '../cards/await-card.ts';
import { setWebhook } from '../dashboard/webhook.ts';
import { doctor, protectAgents, unprotectAgents } from '../guard/commands.ts';
import { copyPublicKey, receipt, recheck } from '../review/commands.ts';
import type { Services } from '../services.ts';
import { walkthrough } from '../walkthrough.ts';
import { claim, tryChecks, validate } from './build.ts';
import { answerQuestions, decide, newDecision, waive } from './decisions.ts';
import { browseMemory, browseRegistry } from './knowledge.ts';
import { next } from './next.ts';
import { plan, start } from './plan.ts';
import { registerCommand, type Command } from './register.ts';
import { answer, review } from './requests.ts';
import { controlRun, switchRun } from './runs.ts';
import { undo } from './undo.ts';

/** All but those that a panel or the toast registers for itself. */
const COMMANDS: Record<string, Command> = {
  start,
  plan,
  review,
  answer,
  awaitCard,
  claim,
  validate,
  tryChecks,
  undo,
  next,
  runUntilGate,
  switchRun,
  pause: controlRun('pause'),
  resume: controlRun('resume'),
  close: controlRun('close'),
  addDecision: newDecision,
  decide,
  waive,
  answerQuestions,
  memory: browseMemory,
  registry: browseRegistry,
  recheck,
  receipt,
  copyPublicKey,
  setWebhook,
  protectAgents,
  unprotectAgents,
  doctor,
  async refresh({ projects }) {
    await Promise.all(projects.all.map((project) => project.refresh()));
    projects.tellListeners();
  },
  showLog: ({ log }) => log.show(),
  settings: ({ context }) =>
    vscode.commands.executeCommand('workbench.action.openSettings', `@ext:${context.extension.id}`),
  walkthrough,
};

export function registerCommands(services: Services): vscode.Disposable {
  return vscode.Disposable.from(...Object.entries(COMMANDS).map(([name, run]) => registerCommand(services, name, run)));
}
