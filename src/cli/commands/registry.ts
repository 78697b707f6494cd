import { resolve } from 'node:path';
import { describeProblem } from '../../core/formats/reading.ts';
import { isRefusal } from '../../core/refusal.ts';
import { findAsset } from '../../core/registry/asset.ts';
import { filterAssets, summarize } from '../../core/registry/routing.ts';
import { ASSET_KINDS } from '../../core/registry/vocabulary.ts';
import { clip, plural, visible } from '../../core/text.ts';
import { addPlugin } from '../../harness/registry/add-plugin.ts';
import { loadProjectRegistry, readAsset, type Registry } from '../../harness/registry/registry.ts';
import { print, printJson, report, textOption, UsageError, type Command, type Invocation } from '../command.ts';

export const list: Command = {
  usage: 'list [agents|skills|prompts|plugins|<id>] [--domain D] [--stage S] [--query TEXT] [--check] [--json]',
  summary: 'List the agents, skills, prompts and plugins, or show one. With --check, exit 1 if a file is invalid',
  options: {
    domain: { type: 'string' },
    stage: { type: 'string' },
    query: { type: 'string' },
    check: { type: 'boolean' },
  },
  async run(invocation) {
    const { ports, args, options } = invocation;
    const registry = await loadProjectRegistry(ports);
    const [what] = args;
    const kind = ASSET_KINDS.find((each) => what === each || what === `${each}s`);
    if (what && !kind) return show(invocation, registry, what);

    const [domain, stage, query] = ['domain', 'stage', 'query'].map((name) => textOption(invocation, name));
    const assets = filterAssets(registry.assets, { kind, domain, stage, query });
    const width = Math.min(50, Math.max(0, ...assets.map(({ id }) => id.length)));
    const rows = assets.map(
      ({ id, origin, description }) => `${id.padEnd(width)}  ${origin.padEnd(8)}  ${clip(description, 80)}`,
    );
    if (options.json) printJson(assets.map(summarize));
    else if (options.check) print(`${assets.length} valid, ${registry.problems.length} invalid.`);
    else print(visible(rows.join('\n')) || 'Nothing matches.');

    const notes = [
      ...registry.problems.map((problem) => `Left out ${describeProblem(problem)}`),
      ...registry.hidden.map(({ asset, by }) => `${asset.path} is hidden by the ${by.origin} ${by.id}`),
    ];
    for (const note of notes) process.stderr.write(`${visible(note)}\n`);
    return options.check && registry.problems.length ? 1 : 0;
  },
};

async function show({ ports, options }: Invocation, { assets }: Registry, wanted: string): Promise<number> {
  const asset = findAsset(assets, wanted);
  if (!asset) throw new UsageError(`There is no entry "${wanted}". Usage: rstack ${list.usage}`);
  const members = asset.kind === 'plugin' ? assets.filter(({ plugin }) => plugin === asset.name) : [];
  const text = (await readAsset(ports, asset)) || members.map(({ id }) => id).join('\n');
  if (options.json) printJson({ ...summarize(asset), text });
  else print(visible(`${asset.id} (${asset.origin}, ${asset.path})\n${asset.description}\n\n${text}`));
  return 0;
}

export const add: Command = {
  usage: 'add plugin <pack or folder>',
  summary: "Copy a built-in pack or a local plugin into the project's .rstack/plugins",
  async run(invocation) {
    const { ports, args } = invocation;
    const [what, name] = args;
    if (what !== 'plugin' || !name || args.length > 2) throw new UsageError(`Usage: rstack ${add.usage}`);
    const added = await addPlugin(ports, { name, folder: resolve(name) });
    if (isRefusal(added)) throw new Error(added.reason);
    report(invocation, `Added ${plural(added.files, 'file')} in ${added.path}. Commit the folder to share it.`, added);
    return 0;
  },
};
