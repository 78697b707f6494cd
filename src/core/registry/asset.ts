import { assetHeaderFormat } from '#formats';
import { describeMismatches } from '../formats/format.ts';
import { isStageId } from '../run/stages.ts';
import { termsOf } from '../terms.ts';
import { clip, oneLine } from '../text.ts';
import type { Parsed } from './front-matter.ts';
import type { Asset } from './registry.schema.ts';
import { ROLES, type AssetKind, type Origin } from './vocabulary.ts';

/** What a file's place in a registry folder says of it. */
export interface Place {
  kind: AssetKind;
  /** Used when the header gives no name. */
  name: string;
  plugin?: string;
}

const PLACES: [AssetKind, RegExp][] = [
  ['plugin', /^plugins\/(?<name>[^/]+)\/(?:\.claude-plugin\/)?plugin\.json$/],
  ['skill', /^(?:plugins\/(?<plugin>[^/]+)\/)?skills\/(?:.+\/)?(?<name>[^/]+)\/SKILL\.md$/],
  ['agent', /^(?:plugins\/(?<plugin>[^/]+)\/)?agents\/(?:.+\/)?(?<name>[^/]+?)(?:\.agent)?\.md$/],
  ['prompt', /^(?:plugins\/(?<plugin>[^/]+)\/)?(?:prompts|commands)\/(?<name>.+?)(?:\.prompt)?\.md$/],
];

const WRITING_TOOL = /edit|write|create|patch|bash|shell|terminal|execute|run|\*/i;

export function placeOf(path: string): Place | undefined {
  if (/\/readme\.md$/i.test(path)) return undefined;
  for (const [kind, pattern] of PLACES) {
    const { name, plugin } = pattern.exec(path)?.groups ?? {};
    if (name) return { kind, name, plugin };
  }
  return undefined;
}

/** Throws with what is wrong with the file. */
export function describeAsset(place: Place, origin: Origin, path: string, { header, body }: Parsed): Asset {
  if (!assetHeaderFormat.validate(header)) throw new Error(describeMismatches(assetHeaderFormat));
  const { kind } = place;
  if (kind !== 'plugin' && !body) throw new Error('has no instructions below its header');
  if (kind === 'skill' && !header.description) throw new Error('needs a description, which says when to use the skill');
  const stageAffinity = listOf(header.stages);
  const unknown = stageAffinity.find((stage): boolean => !isStageId(stage));
  if (unknown) throw new Error(`names the unknown stage "${unknown}"; stage ids look like 07-code`);

  // A plugin goes by its folder, as its members do.
  const name = slugOf(kind === 'plugin' ? place.name : (header.name ?? place.name));
  if (!name) throw new Error('needs a name with a letter or a digit');
  const plugin = place.plugin && slugOf(place.plugin);
  const description = clip(oneLine(header.description ?? body.replace(/^#+ */, '').split('\n')[0] ?? ''), 300);
  const tools = listOf(header.tools);
  const role = origin === 'built-in' ? ROLES.find((known) => known === header.role) : undefined;
  return {
    id: [kind, plugin, name].filter(Boolean).join('.'),
    name,
    kind,
    origin,
    path,
    description,
    role: kind === 'agent' ? (role ?? 'specialist') : undefined,
    plugin,
    readOnly: header.read_only ?? (tools.length > 0 && !tools.some((tool) => WRITING_TOOL.test(tool))),
    domains: listOf(header.domains).map(slugOf),
    stageAffinity,
    keywords: listOf(header.keywords),
    tools,
    terms: [...termsOf(`${name} ${description}`)],
  };
}

export function slugOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
}

/** By id, else by name. Of several with one name, an agent comes first, then the nearest origin. */
export function findAsset(assets: readonly Asset[], wanted: string, kind?: AssetKind): Asset | undefined {
  const candidates = assets.filter((asset) => asset.kind === (kind ?? asset.kind));
  const name = slugOf(wanted.replace(/^(?:agent|skill|prompt|plugin)\./, ''));
  const named = candidates.filter((asset) => asset.name === name);
  return (
    candidates.find(({ id }) => id === wanted) ??
    named.find(({ id }) => id === `agent.${name}`) ??
    named.find((asset) => asset.kind === 'agent') ??
    named[0]
  );
}

function listOf(value: unknown): string[] {
  const items: unknown[] = Array.isArray(value) ? value : typeof value === 'string' ? value.split(',') : [];
  return items.flatMap((item) => (typeof item === 'string' && item.trim() ? [item.trim()] : []));
}
