import * as vscode from 'vscode';
import { awaitCard } from '../cards/await-card.ts';
import { doctor, protectAgents, unprotectAgents } from '../guard/commands.ts';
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
  protectAgents,
  unprotectAgents,
  doctor,
  refresh: ({ projects }) => Promise.all(projects.all.map((project) => project.refresh())),
  showLog: ({ log }) => log.show(),
  settings: ({ context }) =>
    vscode.commands.executeCommand('workbench.action.openSettings', `@ext:${context.extension.id}`),
  walkthrough,
};

export function registerCommands(services: Services): vscode.Disposable {
  return vscode.Disposable.from(...Object.entries(COMMANDS).map(([name, run]) => registerCommand(services, name, run)));
}
