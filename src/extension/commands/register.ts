import * as vscode from 'vscode';
import { commandTargetFormat } from '#formats';
import { reportingErrors } from '../messages.ts';
import type { Services } from '../services.ts';
import type { CommandTarget } from './target.schema.ts';

/** An agent can call any command, with any arguments. So none of them grants anything. */
export type Command = (services: Services, argument: unknown) => unknown;

/** Registers `rstack.<name>`. Called from a row of the tree, it works on that row's folder. */
export function registerCommand(services: Services, name: string, run: Command): vscode.Disposable {
  return vscode.commands.registerCommand(`rstack.${name}`, (argument: unknown) =>
    reportingErrors(services.log, () => {
      const { folder } = targetOf(argument);
      if (folder) services.projects.select(folder);
      services.log.debug(`Command rstack.${name}`);
      return run(services, argument);
    }),
  );
}

/** Empty when the command came from the palette. */
export function targetOf(argument: unknown): Partial<CommandTarget> {
  return commandTargetFormat.validate(argument) ? argument : {};
}
