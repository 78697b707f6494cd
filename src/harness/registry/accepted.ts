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

/**
 * The entries that agents are given. A new agent in .rstack/agents counts at once. One that is edited, is deleted or
 * takes another's name could soften a review, so what was accepted holds until a person keeps the change.
 */
export async function acceptedAssets(ports: Ports, { assets, sources }: Registry): Promise<Asset[]> {
  if (!ports.store.state.list('.').length) return assets;
  const agents = sources
    .flatMap((source) => source.assets)
    .filter(({ path }) => path.startsWith(`${STATE_FOLDER}/agents/`));
  const before = readSealedGuidance(ports);
  const paths = [...new Set([MEMORY_CONFIG_FILE, ...agents.map(pathOf), ...(before?.paths ?? [])])];
  const changes = guidanceChanges(ports, paths);
  const held = await acceptedVersions(ports, changes);

  const isHarmless = ({ path, accepted }: OutsideChange) => {
    if (path === MEMORY_CONFIG_FILE) return !keepsFailures(ports, 'present') || keepsFailures(ports, 'accepted');
    const added = agents.find((agent) => pathOf(agent) === path);
    return (
      !accepted && ![...builtInAssets(), ...held, ...agents].some((other) => other !== added && other.id === added?.id)
    );
  };
  // A project is accepted as it is first found.
  const changed = before ? changes.filter((change) => !isHarmless(change)).map(({ path }) => path) : [];
  const silent = changes.filter(({ path }) => !changed.includes(path));
  if (silent.length || toJson(before) !== toJson({ paths, changed })) {
    await ports.store.transact((tx) => {
      applySealUpdates(tx, new Map(silent.map(({ path, present }) => [sealedPath(path), present])));
      tx.vault.write(SEALED_GUIDANCE, toJson({ paths, changed }));
    });
  }
  if (!changed.length) return assets;

  const waiting = new Set(agents.filter((agent) => changed.includes(pathOf(agent))));
  const rest = sources.map((source) => ({ ...source, assets: source.assets.filter((asset) => !waiting.has(asset)) }));
  return mergeSources([{ assets: held, governed: true }, ...rest], builtInAssets()).assets;
}

/** The changed agents as they were, read from the private store. */
async function acceptedVersions({ store: { vault } }: Ports, changes: OutsideChange[]): Promise<Asset[]> {
  const versions = await Promise.allSettled(
    changes.map(async ({ path, accepted }) => {
      const place = accepted && placeOf(path);
      const copy = sealedPath(path);
      return place ? [describeAsset(place, 'project', join(vault.root, copy), await parseFile(vault, copy))] : [];
    }),
  );
  // A person may have kept a file that is no valid agent, and that is left out like any other.
  return versions.flatMap((version) => (version.status === 'fulfilled' ? version.value : []));
}
