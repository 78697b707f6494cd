import type { Config } from '../formats/settings.schema.ts';
import { STAGE_IDS } from '../run/stages.ts';
import { termsOf } from '../terms.ts';
import { slugOf } from './asset.ts';
import type { Asset } from './registry.schema.ts';
import type { AssetKind } from './vocabulary.ts';

interface Need {
  stages: readonly string[];
  /** Named in the plan. */
  domains: readonly string[];
  /** The goal and the task, in words. */
  text: string;
}

const POINTS = { stage: 6, domain: 4, keyword: 3, name: 3, sharedTerm: 1, addition: 0.5 };
const ENOUGH = 3;
const MOST_ROUTED = 5;

/** The specialists and skills that suit a task, best first. A task that calls for none gets none. */
export function route(assets: readonly Asset[], need: Need): Asset[] {
  const wanted = termsOf(need.text);
  const mentioned = (phrase: string) => {
    const terms = [...termsOf(phrase)];
    return terms.length > 0 && terms.every((term) => wanted.has(term));
  };
  const score = ({ name, origin, role, plugin, domains, stageAffinity, keywords, terms }: Asset): number => {
    if (stageAffinity.length && !stageAffinity.some((stage) => need.stages.includes(stage))) return 0;
    const leadsDomain = role === 'specialist' && !plugin && domains.some((domain) => need.domains.includes(domain));
    const declared =
      (stageAffinity.length ? POINTS.stage : 0) +
      (leadsDomain ? POINTS.domain : 0) +
      keywords.filter(mentioned).length * POINTS.keyword;
    if (origin === 'built-in') return declared;
    // Files written for other hosts have no keywords, so their names and descriptions stand in.
    const shared = keywords.length ? 0 : terms.filter((term) => wanted.has(term)).length;
    return declared + shared * POINTS.sharedTerm + (shared && mentioned(name) ? POINTS.name : 0) + POINTS.addition;
  };
  return assets
    .filter(isRoutable)
    .map((asset) => ({ asset, points: score(asset) }))
    .filter(({ points }) => points >= ENOUGH)
    .sort((a, b) => b.points - a.points)
    .slice(0, MOST_ROUTED)
    .map(({ asset }) => asset);
}

/** What the project's lists leave open to routing. A list that is absent leaves out nothing. */
export function enabledAssets(assets: readonly Asset[], config: Config): Asset[] {
  const allows = (list: string[] | undefined, ...names: string[]) =>
    !list || list.some((entry) => names.some((name) => slugOf(name) === slugOf(entry)));
  return assets.filter(
    ({ id, name, kind, plugin, domains }) =>
      (!plugin || allows(config.enabled_plugins, plugin, `plugin.${plugin}`)) &&
      (kind !== 'agent' || allows(config.enabled_agents, name, id)) &&
      (!domains.length || allows(config.enabled_domains, ...domains)),
  );
}

/** RStack's own host files tell an agent how to drive a run, which is no advice on a task. */
function isRoutable({ kind, role, name }: Asset): boolean {
  return (kind === 'skill' || role === 'specialist') && !/^rstack(?:-|$)/.test(name);
}

interface AssetFilter {
  kind?: AssetKind;
  domain?: string;
  stage?: string;
  query?: string;
}

/** With a query, the best matches come first. */
export function filterAssets(assets: readonly Asset[], { kind, domain, stage, query }: AssetFilter): Asset[] {
  const kept = assets.filter(
    (asset) =>
      (!kind || asset.kind === kind) &&
      (!domain || asset.domains.includes(domain.toLowerCase())) &&
      (!stage || asset.stageAffinity.includes(stage)),
  );
  if (!query) return kept;
  const wanted = termsOf(query);
  const matches = ({ terms, keywords }: Asset) =>
    [...terms, ...termsOf(keywords.join(' '))].filter((term) => wanted.has(term)).length;
  return kept
    .map((asset) => ({ asset, count: matches(asset) }))
    .filter(({ count }) => count)
    .sort((a, b) => b.count - a.count)
    .map(({ asset }) => asset);
}

/** An asset as the registry files and tool results show it. */
export function summarize(asset: Asset): Partial<Asset> {
  return { ...asset, terms: undefined };
}

/** The contents of .rstack/registry, by file name. */
export function registryFiles(assets: readonly Asset[], now: string): Record<string, unknown> {
  const ofKind = (kind: AssetKind) => filterAssets(assets, { kind }).map(summarize);
  const routes = assets.map(({ id, name, kind, domains, stageAffinity, tools }) => ({
    id,
    name,
    kind,
    domains,
    stageAffinity,
    defaultTools: tools,
  }));
  const stages = STAGE_IDS.map((stage) => [stage, filterAssets(assets, { stage }).map(({ id }) => id)] as const);
  return {
    'agents.json': ofKind('agent'),
    'skills.json': ofKind('skill'),
    'plugins.json': ofKind('plugin'),
    'routing.json': { generated_at: now, routes, stages: Object.fromEntries(stages) },
    'registry.json': assets.map(summarize),
  };
}
