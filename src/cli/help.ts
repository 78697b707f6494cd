import type { Command } from './command.ts';
import { COMMAND_GROUPS } from './commands.ts';

const COMMON_OPTIONS = `Options of every command
  --project DIR  The project. Default: the one at or above the current folder
  --json         Print the result as JSON
  -h, --help     Show the command's arguments and options`;

/** Every command, with the first sentence of its summary. */
export async function overview(): Promise<string> {
  const groups = Object.entries(COMMAND_GROUPS).map(async ([heading, commands]) => {
    const rows = Object.entries(commands).map(
      async ([name, load]) => `  ${name.padEnd(10)} ${(await load()).summary.replace(/(\. |: ).*/, '')}`,
    );
    return [heading, ...(await Promise.all(rows))].join('\n');
  });
  return ['Usage: rstack <command> [options]', ...(await Promise.all(groups)), COMMON_OPTIONS].join('\n\n');
}

export function helpOf({ usage, summary }: Command): string {
  const [name = ''] = usage.split(' ');
  const forms = usage.replaceAll(` | ${name} `, `\n       rstack ${name} `);
  return `Usage: rstack ${forms}\n\n${summary}.\n\n${COMMON_OPTIONS}`;
}
