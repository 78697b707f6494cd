import * as vscode from 'vscode';
import { reportingErrors } from '../messages.ts';
import type { Services } from '../services.ts';
import { claim, validate } from './build.ts';
import { next, review } from './next.ts';
import { plan, start } from './plan.ts';

/** An agent can call any command, with any arguments. So none of them grants anything. */
const COMMANDS: Record<string, (services: Services, argument: unknown) => unknown> = {
  start,
  plan,
  review,
  claim,
  validate,
  next,
  refresh: ({ projects }) => Promise.all(projects.all.map((project) => project.refresh())),
};

export function registerCommands(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    ...Object.entries(COMMANDS).map(([name, run]) =>
      vscode.commands.registerCommand(`rstack.${name}`, (argument: unknown) =>
        reportingErrors(services.log, () => run(services, argument)),
      ),
    ),
  );
}
