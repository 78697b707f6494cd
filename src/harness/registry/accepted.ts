import { join } from 'node:path';
import { STATE_FOLDER } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import { describeAsset, placeOf } from '../../core/registry/asset.ts';
import { mergeSources } from '../../core/registry/merge.ts';
import type { Asset } from '../../core/registry/registry.schema.ts';
import { keepsFailures, MEMORY_CONFIG_FILE } from '../memory/ledgers.ts';
import type { Ports } from '../ports.ts';
import { guidanceChanges, readSealedGuidance, SEALED_GUIDANCE } from '../seal/guidance.ts';
import { applySealUpdates, sealedPath, type OutsideChange } from '../seal/seal.ts';
import { builtInAssets, type Registry } from './registry.ts';
import { parseFile } from './scan.ts';

const pathOf = ({ path }: Asset) => path.slice(`${STATE_FOLDER}/`.length);

const packOf = ({ kind, name, plugin }: Asset) => (kind === 'plugin' ? name : plugin);

/**
 * The entries that agents are given. A new one in .rstack counts at once. One that is edited, is deleted or takes
 * another's place could soften a review, so what was accepted holds until a person keeps the change.
 */
export async function acceptedAssets(ports: Ports, { assets, sources }: Registry): Promise<Asset[]> {
  if (!ports.store.state.list('.').length) return assets;
  const governed = sources.flatMap((source) => (source.governed ? source.assets : []));
  const own = governed.filter(({ path }) => path.startsWith(`${STATE_FOLDER}/`));
  const before = readSealedGuidance(ports);
  const paths = [...new Set([MEMORY_CONFIG_FILE, ...own.map(pathOf), ...(before?.paths ?? [])])];
  const changes = guidanceChanges(ports, paths);
  const held = await acceptedVersions(ports, changes);

  const isHarmless = ({ path, accepted }: OutsideChange) => {
    if (path === MEMORY_CONFIG_FILE) return !keepsFailures(ports, 'present') || keepsFailures(ports, 'accepted');
    const added = own.find((asset) => pathOf(asset) === path);
    return !accepted && !(added && displaces(ports, added, [...builtInAssets(), ...held, ...governed]));
  };
  // What has not been sealed before is accepted as it is first found.
  const wasSealed = (path: string) => before && (before.all_kinds ?? !/^(skills|prompts|plugins)\//.test(path));
  const changed = changes.filter((change) => wasSealed(change.path) && !isHarmless(change)).map(({ path }) => path);
  const silent = changes.filter(({ path }) => !changed.includes(path));
  const sealed = toJson({ paths, changed, all_kinds: true });
  if (silent.length || toJson(before) !== sealed) {
    await ports.store.transact((tx) => {
      applySealUpdates(tx, new Map(silent.map(({ path, present }) => [sealedPath(path), present])));
      tx.vault.write(SEALED_GUIDANCE, sealed);
    });
  }
  if (!changed.length) return assets;

  const waiting = new Set(own.filter((asset) => changed.includes(pathOf(asset))));
  // A plugin wins or loses whole, so its accepted files go back in the source that has its others.
  const accepted = sources.map((source, index) => ({
    ...source,
    assets: [...(index ? [] : held), ...source.assets.filter((asset) => !waiting.has(asset))],
  }));
  return mergeSources(accepted, builtInAssets()).assets;
}

/** It has another's id, or is the first file of a plugin that would hide a whole pack. */
function displaces({ store }: Ports, added: Asset, others: readonly Asset[]): boolean {
  const folder = pathOf(added).split('/', 2).join('/');
  const pack = store.vault.list(sealedPath(folder)).length ? undefined : packOf(added);
  const isElsewhere = ({ path }: Asset) => !path.startsWith(`${STATE_FOLDER}/${folder}/`);
  return others.some(
    (other) => other !== added && (other.id === added.id || (pack && packOf(other) === pack && isElsewhere(other))),
  );
}

/** The changed entries as they were, read from the private store. */
async function acceptedVersions({ store: { vault } }: Ports, changes: OutsideChange[]): Promise<Asset[]> {
  const versions = await Promise.allSettled(
    changes.map(async ({ path, accepted }) => {
      const place = accepted && placeOf(path);
      const copy = sealedPath(path);
      return place ? [describeAsset(place, 'project', join(vault.root, copy), await parseFile(vault, copy))] : [];
    }),
  );
  // A person may have kept a file that is no valid entry, and that is left out like any other.
  return versions.flatMap((version) => (version.status === 'fulfilled' ? version.value : []));
}
