import { document, section } from '../../core/markdown.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { findAsset } from '../../core/registry/asset.ts';
import type { Asset } from '../../core/registry/registry.schema.ts';
import { filterAssets } from '../../core/registry/routing.ts';
import type { AssetKind } from '../../core/registry/vocabulary.ts';
import { clip } from '../../core/text.ts';
import type { Ports } from '../ports.ts';
import { acceptedAssets } from './accepted.ts';
import { loadRegistry, readAsset } from './registry.ts';

export interface Instructions extends Pick<Asset, 'id' | 'name' | 'readOnly' | 'tools'> {
  text: string;
}

/** What a worker in this role is told: the role, then the operating standard. */
export async function instructionsFor(ports: Ports, wanted: string): Promise<Instructions | Refusal> {
  const assets = await acceptedAssets(ports, await loadRegistry(ports));
  const agent = findAsset(assets, wanted, 'agent');
  if (!agent) return refuseUnknown(assets, wanted, 'agent');
  const standard = assets.find(({ role }) => role === 'standard');
  const rules = standard && standard !== agent ? await readAsset(ports, standard) : undefined;
  const { id, name, readOnly, tools } = agent;
  return { id, name, readOnly, tools, text: document(await readAsset(ports, agent), section('Rules', rules)) };
}

export function refuseUnknown(assets: readonly Asset[], wanted: string, kind?: AssetKind): Refusal {
  const near = filterAssets(assets, { kind, query: wanted }).slice(0, 5);
  const hint = near.length ? ` The nearest are ${near.map(({ id }) => id).join(', ')}.` : '';
  const reason = `There is no ${kind ?? 'entry'} ${JSON.stringify(clip(wanted, 100))}.${hint}`;
  return refuse(`unknown_${kind ?? 'asset'}`, `${reason} sdlc_agents and \`rstack list\` show them all.`);
}
