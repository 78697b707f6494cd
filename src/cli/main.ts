import { parseArgs } from 'node:util';
import { version } from '#version';
import { messageOf, visible } from '../core/text.ts';
import { errorCode } from '../node/folder.ts';
import { renewLauncher } from '../node/hosts/launcher.ts';
import { findProject } from '../node/locations.ts';
import type { NodePorts } from '../node/ports.ts';
import { print, UsageError, type Command } from './command.ts';
import { commandNamed } from './commands.ts';
import { helpOf, overview } from './help.ts';
import { openProject } from './open-project.ts';

const COMMON_OPTIONS = {
  project: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

async function main(argv: string[]): Promise<number> {
  const first = parseArgs({ args: argv, options: COMMON_OPTIONS, allowPositionals: true, strict: false });
  const wantsHelp = first.positionals[0] === 'help';
  const name = first.positionals[wantsHelp ? 1 : 0];
  if (name === undefined) {
    print(first.values.version ? version : await overview());
    return 0;
  }
  const command = await commandNamed(name);
  if (!command) throw new UsageError(`There is no command "${name}". \`rstack --help\` lists them.`);

  const { values, positionals } = parseFor(command, argv);
  if (wantsHelp || values.help) {
    print(helpOf(command));
    return 0;
  }
  const ports = openProject(values.project ?? findProject(process.cwd(), process.env));
  keepHooksCurrent(ports);

  const interrupted = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => interrupted.abort());
  return command.run({
    ports,
    args: positionals.slice(1),
    options: values,
    signal: interrupted.signal,
  });
}

/** The command that was asked for still runs where the private store is read-only, as in an agent's sandbox. */
function keepHooksCurrent({ locations, installation }: NodePorts): void {
  try {
    renewLauncher(locations.home, installation.root);
  } catch (error) {
    process.stderr.write(`rstack: the hooks could not be moved to this installation: ${visible(messageOf(error))}\n`);
  }
}

function parseFor(command: Command, args: string[]) {
  try {
    return parseArgs({ args, options: { ...command.options, ...COMMON_OPTIONS }, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${messageOf(error)}\nUsage: rstack ${command.usage}`);
  }
}

// A reader such as `head` may leave early. The command still finishes, and keeps its exit code.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error;
});

main(process.argv.slice(2)).then(
  (exitCode) => (process.exitCode = exitCode),
  (error: unknown) => {
    process.stderr.write(`rstack: ${visible(messageOf(error))}\n`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  },
);
