import { termsOf } from '../terms.ts';
import type { Asset } from './registry.schema.ts';

export interface Source {
  assets: Asset[];
  /** RStack's own folders, which agents cannot write. Only these can replace a role or a stage agent. */
  governed: boolean;
}

export interface Merged {
  assets: Asset[];
  /** Files that lost to another with the same id. */
  hidden: { asset: Asset; by: Asset }[];
}

/** @param sources Nearest first: the first file with an id wins, and a plugin wins or loses whole. */
export function mergeSources(sources: readonly Source[], builtIn: readonly Asset[]): Merged {
  const ours = new Map(builtIn.map((asset) => [asset.id, asset]));
  const winners = new Map<string, Asset>();
  const pluginSources = new Map<string, Source>();
  const hidden: Merged['hidden'] = [];
  const specialists = builtIn
    .filter(({ role, plugin }) => role === 'specialist' && !plugin)
    .map(({ domains, keywords }) => ({ domains, signs: termsOf(keywords.join(' ')) }));
  const domainsOf = ({ domains, terms }: Asset) =>
    domains.length
      ? domains
      : specialists.filter(({ signs }) => terms.some((term) => signs.has(term))).flatMap((each) => each.domains);

  for (const source of [...sources, { assets: builtIn.slice(), governed: true }]) {
    for (const asset of source.assets) {
      const plugin = asset.kind === 'plugin' ? asset.name : asset.plugin;
      if (plugin && !pluginSources.has(plugin)) pluginSources.set(plugin, source);
      if (plugin && pluginSources.get(plugin) !== source) continue;

      const original = ours.get(asset.id);
      const reserved = original?.role && original.role !== 'specialist' ? original : undefined;
      const by = winners.get(asset.id) ?? (source.governed ? undefined : reserved);
      if (by) {
        if (asset.origin !== 'built-in') hidden.push({ asset, by });
      } else if (reserved) {
        // New words for a role change neither its duties nor its rights.
        const { role, readOnly, stageAffinity } = reserved;
        winners.set(asset.id, { ...asset, governed: true, role, readOnly, stageAffinity });
      } else {
        const keywords = asset.keywords.length ? asset.keywords : (original?.keywords ?? []);
        winners.set(asset.id, { ...asset, governed: source.governed, keywords, domains: domainsOf(asset) });
      }
    }
  }
  return { assets: [...winners.values()], hidden };
}
