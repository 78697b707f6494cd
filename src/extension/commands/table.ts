import * as vscode from 'vscode';
import type { Services } from '../services.ts';
import { claim, validate } from './build.ts';
import { next } from './next.ts';
import { plan, start } from './plan.ts';
import { registerCommand, type Command } from './register.ts';
import { answer, review } from './requests.ts';

const COMMANDS: Record<string, Command> = {
  start,
  plan,
  review,
  answer,
  claim,
  validate,
  next,
  refresh: ({ projects }) => Promise.all(projects.all.map((project) => project.refresh())),
  showLog: ({ log }) => log.show(),
};

export function registerCommands(services: Services): vscode.Disposable {
  return vscode.Disposable.from(...Object.entries(COMMANDS).map(([name, run]) => registerCommand(services, name, run)));
}
