import { statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { messageOf, visible } from '../core/text.ts';
import { findProject } from '../node/locations.ts';
import { openPorts } from '../node/ports.ts';
import { print, UsageError, type Command } from './command.ts';
import { COMMANDS } from './commands.ts';

const COMMON_OPTIONS = {
  project: { type: 'string' },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

async function main(argv: string[]): Promise<number> {
  const first = parseArgs({ args: argv, options: COMMON_OPTIONS, allowPositionals: true, strict: false });
  const [name] = first.positionals;
  if (name === undefined || name === 'help') {
    print(first.values.version ? version : await overview());
    return 0;
  }
  const command = Object.hasOwn(COMMANDS, name) ? await COMMANDS[name]?.() : undefined;
  if (!command) throw new UsageError(`There is no command "${name}". \`rstack --help\` lists them.`);

  const { values, positionals } = parseFor(command, argv);
  if (values.help) {
    print(`Usage: rstack ${command.usage} [--project DIR]\n\n${command.summary}.`);
    return 0;
  }
  const project = values.project ?? findProject(process.cwd(), process.env);
  if (!statSync(project, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`${project} is not a folder.`);

  const interrupted = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => interrupted.abort());
  return command.run({
    ports: openPorts(project),
    args: positionals.slice(1),
    options: values,
    signal: interrupted.signal,
  });
}

function parseFor(command: Command, args: string[]) {
  try {
    return parseArgs({ args, options: { ...command.options, ...COMMON_OPTIONS }, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${messageOf(error)}\nUsage: rstack ${command.usage}`);
  }
}

async function overview(): Promise<string> {
  const commands = await Promise.all(Object.values(COMMANDS).map((load) => load()));
  return [
    'Usage: rstack <command> [--project DIR]',
    ...commands.map(({ usage, summary }) => `  ${usage}\n      ${summary}`),
  ].join('\n\n');
}

main(process.argv.slice(2)).then(
  (exitCode) => (process.exitCode = exitCode),
  (error: unknown) => {
    process.stderr.write(`rstack: ${visible(messageOf(error))}\n`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  },
);
