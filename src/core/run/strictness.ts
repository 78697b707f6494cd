import type { Settings, SettingsFiles } from './settings.ts';
import { FALLBACKS, PROFILES } from './vocabulary.ts';

/** Picks the stricter of two values of one setting. Either may be undefined. */
type Stricter = (accepted: unknown, present: unknown) => unknown;
type Tree = Record<string, unknown>;

export const TEST_COMMAND_SETTING = 'config.sandbox.command';

const asList = (value: unknown) => (value as string[] | undefined) ?? [];
const within = (inner: unknown, outer: unknown) => asList(inner).every((item) => asList(outer).includes(item));

const lower: Stricter = (accepted, present) => Math.min(Number(accepted), Number(present));
const on: Stricter = (accepted, present) => (accepted && !present ? accepted : present);
const off: Stricter = (accepted, present) => (present && !accepted ? accepted : present);
const unchanged: Stricter = (accepted) => accepted;
const more: Stricter = (accepted, present) =>
  within(accepted, present) ? present : [...new Set([...asList(accepted), ...asList(present)])];
const fewer: Stricter = (accepted, present) =>
  within(present, accepted) ? present : asList(present).filter((item) => within([item], accepted));
/** No managers means that anyone may approve. */
const fewerPeople: Stricter = (accepted, present) =>
  !asList(accepted).length || (asList(present).length && within(present, accepted)) ? present : accepted;
const laterIn =
  (order: readonly unknown[]): Stricter =>
  (accepted, present) =>
    order.indexOf(accepted) > order.indexOf(present) ? accepted : present;

/** Paths into Settings. A last part that ends in `*` stands for every key that begins so. Other settings are free. */
const RULES: Record<string, Stricter> = {
  profile: laterIn(PROFILES),
  packs: more,
  'guardrails.max*': lower,
  'guardrails.require*': on,
  'reviewPolicy.require_cross_harness_review': on,
  'reviewPolicy.forbid_same_harness_builder_and_validator': on,
  'reviewPolicy.required_validators': more,
  'reviewPolicy.fallback_behavior': laterIn(FALLBACKS),
  'config.quick_lane.max_files': lower,
  'config.quick_lane.max_lines': lower,
  'config.loop.maxIterations': lower,
  'config.loop.maxStepsPerIteration': lower,
  'config.checkpoints.critical_stages': more,
  'config.sandbox.enabled': on,
  'config.sandbox.network': off,
  'config.sandbox.per_stage': unchanged,
  [TEST_COMMAND_SETTING]: unchanged,
  'policy.required_approvals.*': more,
  'policy.required_stage_approvals.*': more,
  'policy.approvals.*': on,
  'policy.enforce_in_express': on,
  'policy.allow_express': off,
  'policy.managers': fewerPeople,
  'policy.guard.allow': fewer,
  'policy.guard.deny': more,
  'budget.run_budget_usd': lower,
  'budget.daily_budget_usd': lower,
  'budget.monthly_budget_usd': lower,
  'budget.require_approval_above_usd': lower,
  'budget.block_at_percent': lower,
  'validators.*': unchanged,
};

const POWERS = [
  TEST_COMMAND_SETTING,
  'config.sandbox.per_stage',
  'config.sandbox.enabled',
  'config.sandbox.network',
  'policy.allow_express',
  'policy.guard.allow',
];

export interface Loosening {
  setting: string;
  from: unknown;
  to: unknown;
}

/** The present settings with each loosening held back, and what was held back. */
export function holdStricter(accepted: Settings, present: Settings): { held: Settings; loosenings: Loosening[] } {
  let held: unknown = present;
  const loosenings: Loosening[] = [];
  for (const [pattern, stricter] of Object.entries(RULES)) {
    for (const path of expand(pattern, accepted, present)) {
      const [from, to] = [valueAt(accepted, path), valueAt(present, path)];
      if (JSON.stringify(from) === JSON.stringify(to)) continue;
      const value = stricter(from, to);
      if (JSON.stringify(value) === JSON.stringify(to)) continue;
      held = withValue(held, path, value);
      loosenings.push({ setting: path.join('.'), from, to });
    }
  }
  return { held: held as Settings, loosenings };
}

/** What can be accepted of a project that is seen for the first time: all but what runs a command or skips a gate. */
export function withoutPowers(files: SettingsFiles): SettingsFiles {
  const paths = POWERS.map((setting) => setting.split('.')).filter((path) => valueAt(files, path) !== undefined);
  // Through JSON, which drops what is undefined, so that defaults fill it.
  return JSON.parse(
    JSON.stringify(paths.reduce<unknown>((tree, path) => withValue(tree, path, undefined), files)),
  ) as SettingsFiles;
}

function expand(pattern: string, ...trees: Settings[]): string[][] {
  const path = pattern.split('.');
  const last = path.at(-1) ?? '';
  if (!last.endsWith('*')) return [path];
  const parent = path.slice(0, -1);
  const keys = new Set(trees.flatMap((tree) => Object.keys(valueAt(tree, parent) ?? {})));
  return [...keys].filter((key) => key.startsWith(last.slice(0, -1))).map((key) => [...parent, key]);
}

function valueAt(tree: unknown, path: string[]): unknown {
  return path.reduce((node, key) => (node as Tree | undefined)?.[key], tree);
}

function withValue(tree: unknown, [key, ...rest]: string[], value: unknown): unknown {
  const node = (tree ?? {}) as Tree;
  return key === undefined ? value : { ...node, [key]: withValue(node[key], rest, value) };
}
