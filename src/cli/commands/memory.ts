import { isRefusal, type Refusal } from '../../core/refusal.ts';
import { visible } from '../../core/text.ts';
import { inspectMemory, memoryAsText, searchMemory } from '../../harness/memory/browse.ts';
import { addLearning, retractMemory } from '../../harness/memory/curate.ts';
import { readMemorySettings } from '../../harness/memory/ledgers.ts';
import { print, printJson, textOption, UsageError, type Command, type Invocation } from '../command.ts';
import { countOption } from '../count-option.ts';
import { requirePerson } from '../terminal.ts';

type Action = (invocation: Invocation, words: string) => Promise<number>;

const browse: Action = async (invocation, query) => {
  const found = await searchMemory(invocation.ports, { query, limit: countOption(invocation, 'limit') });
  return show(invocation, found, memoryAsText);
};

const ACTIONS: Record<string, Action> = {
  list: browse,
  search: browse,
  async add(invocation, text) {
    const { ports, options } = invocation;
    // A note for every project reaches further than any agent's task.
    if (options.global) requirePerson(invocation);
    const author = options.global ? (await ports.identity()).name : 'the command line';
    const kept = await addLearning(ports, { text, author, scope: options.global ? 'global' : 'project' });
    return show(invocation, kept, ({ id, title }) => `Kept as ${id}: ${title}`);
  },
  async retract(invocation, id) {
    if (!id) throw new UsageError('Give the id of one entry. `rstack memory` lists them.');
    const retracted = await retractMemory(invocation.ports, { id, reason: textOption(invocation, 'reason') });
    return show(invocation, retracted, ({ title }) => `Retracted ${id}: ${title}`);
  },
  async inspect(invocation) {
    const settings = readMemorySettings(invocation.ports);
    if (isRefusal(settings)) throw new Error(settings.reason);
    const { text, ...health } = await inspectMemory(invocation.ports);
    show(invocation, { ...health, settings }, () => text);
    return health.ledgers.some(({ ignored }) => ignored) ? 1 : 0;
  },
};

export const memory: Command = {
  usage:
    'memory [list | search <words> | add <fact> [--global] | retract <id> [--reason TEXT] | inspect] [--limit N] [--json]',
  summary: 'Browse what earlier runs learned, add a fact, or retract an entry',
  options: { limit: { type: 'string' }, reason: { type: 'string' }, global: { type: 'boolean' } },
  run(invocation) {
    const [name = 'list', ...words] = invocation.args;
    const action = Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined;
    if (!action) throw new UsageError(`Usage: rstack ${memory.usage}`);
    return action(invocation, words.join(' '));
  },
};

function show<T>({ options }: Invocation, outcome: T | Refusal, asText: (value: T) => string): number {
  if (isRefusal(outcome)) throw new Error(outcome.reason);
  if (options.json) printJson(outcome);
  else print(visible(asText(outcome)));
  return 0;
}
