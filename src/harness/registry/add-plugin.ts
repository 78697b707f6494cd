import { basename } from 'node:path';
import { toJson } from '../../core/formats/reading.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import { describeAsset, placeOf, slugOf } from '../../core/registry/asset.ts';
import { messageOf } from '../../core/text.ts';
import { BUILT_IN_FILES } from '../../generated/registry.ts';
import type { Ports } from '../ports.ts';
import { sealedPath } from '../seal/seal.ts';
import { shownPath } from '../state/files.ts';
import type { DiskFolder } from './ports.ts';
import { loadProjectRegistry } from './registry.ts';
import { parseFile } from './scan.ts';

interface Plugin {
  name: string;
  /** By path inside the plugin. */
  files: Map<string, string | Uint8Array>;
}

const MANIFESTS = ['plugin.json', '.claude-plugin/plugin.json'];
const COPIED = ['agents', 'skills', 'prompts', 'commands', 'LICENSE', ...MANIFESTS];
const MOST_FILES = 500;
const MOST_BYTES = 10 * 1024 * 1024;

/** Copies a built-in pack, else the plugin in `folder`, into .rstack/plugins. It never overwrites or runs anything. */
export async function addPlugin(
  ports: Ports,
  { name, folder }: { name: string; folder: string },
): Promise<{ path: string; files: number } | Refusal> {
  const pack = await builtInPack(name);
  const plugin = pack ?? (await localPlugin(ports.disk.open(folder), name));
  if (isRefusal(plugin)) return plugin;
  const { state, vault } = ports.store;
  const target = `plugins/${plugin.name}`;
  const path = shownPath(ports, state, target);
  const refusal = await ports.store.transact((tx) => {
    if (state.list(target).length) return refuse('plugin_exists', `${path} exists. Remove it first to add it afresh.`);
    // A pack's copy says what the pack said, unless it takes the place of a copy that was edited and kept.
    const isAccepted = pack && !vault.list(sealedPath(target)).length;
    for (const [file, content] of plugin.files) {
      tx.state.write(`${target}/${file}`, content);
      if (isAccepted) tx.vault.write(sealedPath(`${target}/${file}`), content);
    }
    return undefined;
  });
  if (refusal) return refusal;
  await loadProjectRegistry(ports);
  return { path, files: plugin.files.size };
}

async function builtInPack(name: string): Promise<Plugin | undefined> {
  const prefix = `plugins/${name}/`;
  if (!Object.hasOwn(BUILT_IN_FILES, `${prefix}plugin.json`)) return undefined;
  const { stringify } = await import('yaml');
  const files = Object.entries(BUILT_IN_FILES)
    .filter(([path]) => path.startsWith(prefix))
    .map(([path, { header, body }]): [string, string] => [
      path.slice(prefix.length),
      path.endsWith('.json') ? toJson(header) : `---\n${stringify(header)}---\n\n${body}\n`,
    ]);
  return { name, files: new Map(files) };
}

async function localPlugin(folder: DiskFolder, given: string): Promise<Plugin | Refusal> {
  if (!MANIFESTS.some((manifest) => folder.stamp(manifest))) {
    const packs = Object.keys(BUILT_IN_FILES).flatMap(
      (path) => /^plugins\/([^/]+)\/plugin\.json$/.exec(path)?.[1] ?? [],
    );
    const reason = `${given} is neither a built-in pack nor a folder with a plugin.json. The packs: ${packs.join(', ')}.`;
    return refuse('unknown_plugin', reason);
  }
  const name = slugOf(basename(folder.root)) || 'plugin';
  const files: Plugin['files'] = new Map();
  const waiting = [...COPIED];
  let bytes = 0;
  for (const path of waiting) {
    try {
      if (!folder.holds(path)) throw new Error('is a link to something outside the plugin');
      const isFile = folder.stamp(path) !== undefined;
      const inside = isFile ? [] : folder.list(path).filter((entry) => !/^(?:\.|node_modules$)/.test(entry));
      waiting.push(...inside.map((entry) => `${path}/${entry}`));
      bytes += isFile ? (folder.size(path) ?? 0) : 0;
      if (waiting.length > MOST_FILES || bytes > MOST_BYTES) {
        throw new Error(`takes the plugin over ${MOST_FILES} files and folders or ${MOST_BYTES >> 20} MB`);
      }
      if (!isFile) continue;
      const place = placeOf(`plugins/${name}/${path}`);
      if (place) describeAsset(place, 'project', path, await parseFile(folder, path));
      files.set(path, folder.read(path) ?? '');
    } catch (error) {
      return refuse('invalid_plugin', `Nothing was added. ${path}: ${messageOf(error)}.`);
    }
  }
  return { name, files };
}
