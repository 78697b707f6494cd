import { readStatus } from '../../harness/status.ts';
import { statusAsJson } from '../../protocol/plain-text.ts';
import { print, printJson, textOption, type Command } from '../command.ts';
import { statusScreen } from '../status-screen.ts';

export const status: Command = {
  usage: 'status [--run-id ID] [--json]',
  summary: 'Show the run, what waits for you, and the next action',
  options: { 'run-id': { type: 'string' } },
  async run(invocation) {
    const view = await readStatus(invocation.ports, textOption(invocation, 'run-id'));
    if (invocation.options.json) printJson(statusAsJson(view));
    else print(statusScreen(view, process.stdout.isTTY && process.stdout.hasColors()));
    return 0;
  },
};
