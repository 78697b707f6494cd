import { basename, dirname, resolve } from 'node:path';
import { toJson, type Problem } from '../../core/formats/reading.ts';
import { describeAsset, placeOf } from '../../core/registry/asset.ts';
import { mergeSources, type Merged, type Source } from '../../core/registry/merge.ts';
import type { Asset } from '../../core/registry/registry.schema.ts';
import { registryFiles, summarize } from '../../core/registry/routing.ts';
import { BUILT_IN_FILES } from '../../generated/registry.ts';
import type { Ports } from '../ports.ts';
import { readText } from '../state/files.ts';
import { parseFile, scanAdditions, type Scan } from './scan.ts';

export interface Registry extends Merged {
  /** Files that were left out. They never stop a run. */
  problems: Problem[];
  /** What was merged, less the built-in entries. */
  sources: Source[];
}

const REGISTRY_FOLDER = 'registry';
let builtIn: Asset[] | undefined;
const merged = new WeakMap<Scan, Registry>();
const published = new WeakSet<Registry>();

export function builtInAssets(): Asset[] {
  return (builtIn ??= Object.entries(BUILT_IN_FILES).flatMap(([path, parsed]) => {
    const place = placeOf(path);
    return place ? [describeAsset(place, 'built-in', path, parsed)] : [];
  }));
}

export async function loadRegistry(ports: Ports): Promise<Registry> {
  const scan = await scanAdditions(ports);
  const { sources, problems } = scan;
  const registry = merged.get(scan) ?? { ...mergeSources(sources, builtInAssets()), sources, problems };
  merged.set(scan, registry);
  return registry;
}

/** The instructions of an agent, skill or prompt, without the header. */
export async function readAsset(ports: Ports, { origin, path }: Asset): Promise<string> {
  if (origin === 'built-in') return BUILT_IN_FILES[path]?.body ?? '';
  const file = resolve(ports.project.root, path);
  return (await parseFile(ports.disk.open(dirname(file)), basename(file))).body;
}

/** Also keeps .rstack/registry current, for other tools: RStack never reads it back. It makes no .rstack of its own. */
export async function loadProjectRegistry(ports: Ports): Promise<Registry> {
  const registry = await loadRegistry(ports);
  await publish(ports, registry);
  return registry;
}

async function publish({ store, now }: Ports, registry: Registry): Promise<void> {
  const { assets } = registry;
  if (!store.state.list('.').length) return;
  const isComplete = store.state.list(REGISTRY_FOLDER).length >= Object.keys(registryFiles([], '')).length;
  if (isComplete && published.has(registry)) return;
  published.add(registry);
  if (isComplete && readText(store.state, `${REGISTRY_FOLDER}/registry.json`) === toJson(assets.map(summarize))) return;
  await store.transact((tx) => {
    for (const [name, content] of Object.entries(registryFiles(assets, now()))) {
      tx.state.write(`${REGISTRY_FOLDER}/${name}`, toJson(content));
    }
  });
}
