import { budgetFileFormat, configFormat, policyFormat } from '#formats';
import { isSafeArtifactName } from '../approvals/names.ts';
import type { Mismatch } from '../formats/format.ts';
import type { BudgetFile, Config, Policy, ValidatorOverrides } from '../formats/settings.schema.ts';
import { KNOWN_TASK_IDS } from './lanes.ts';
import { STAGE_IDS } from './stages.ts';
import { PACKS } from './vocabulary.ts';

// Unknown fields are allowed. One that is nearly a known field is a slip that would silently drop a rule.

export function slipsInPolicy(policy: Policy): Mismatch[] {
  const gates = {
    required_approvals: policy.required_approvals,
    required_stage_approvals: policy.required_stage_approvals,
  };
  const paths = Object.entries(gates).flatMap(([field, byId = {}]) =>
    Object.entries(byId).flatMap(([id, names]) =>
      names
        .filter((name) => !isSafeArtifactName(name))
        .map((name) => ({ path: [field, id], message: `"${name}" must be a name, not a path` })),
    ),
  );
  const taskIds = Object.keys(policy.required_approvals ?? {}).filter((id) => !/-\d+$/.test(id));
  return [
    ...nearlyKnownKeys(policy, policyFormat.schema, []),
    ...unknownStages(policy.required_stage_approvals, ['required_stage_approvals']),
    ...taskIds.flatMap((id) => nearMiss(id, [...KNOWN_TASK_IDS, ...STAGE_IDS], ['required_approvals', id])),
    ...paths,
  ];
}

export function slipsInConfig(config: Config): Mismatch[] {
  return [
    ...nearlyKnownKeys(config, configFormat.schema, []),
    ...unknownStages(config.sandbox?.per_stage, ['sandbox', 'per_stage']),
    ...(config.enabled_packs ?? []).flatMap((pack, index) => nearMiss(pack, PACKS, ['enabled_packs', index])),
  ];
}

export function slipsInBudget(budget: BudgetFile): Mismatch[] {
  return [
    ...nearlyKnownKeys(budget, budgetFileFormat.schema, []),
    ...unknownStages(budget.stage_budgets, ['stage_budgets']),
  ];
}

export function slipsInValidators(overrides: ValidatorOverrides): Mismatch[] {
  return Object.keys(overrides).flatMap((stage) => nearMiss(stage, STAGE_IDS, [stage]));
}

export function nearlyKnownKeys(value: unknown, schema: unknown, path: Mismatch['path']): Mismatch[] {
  const { properties, items } = schema as { properties?: Record<string, object>; items?: object };
  if (items && Array.isArray(value)) return value.flatMap((item, at) => nearlyKnownKeys(item, items, [...path, at]));
  if (!properties) return [];
  const nested = Object.entries(properties).flatMap(([key, inner]) =>
    Object.keys((inner as { properties?: object }).properties ?? {}).map((name) => [name, key] as const),
  );
  return Object.entries(value as object).flatMap(([key, inner]): Mismatch[] => {
    if (Object.hasOwn(properties, key)) return nearlyKnownKeys(inner, properties[key], [...path, key]);
    // Short names, such as "enabled", are too likely to be someone's own field.
    const parent = nested.find(([name]) => name === key && name.length > 10)?.[1];
    if (parent) return [{ path: [...path, key], message: `"${key}" belongs inside "${parent}"` }];
    return nearMiss(key, Object.keys(properties), [...path, key]);
  });
}

function unknownStages(byStage: object = {}, path: string[]): Mismatch[] {
  const unknown = Object.keys(byStage).filter((key) => !(STAGE_IDS as string[]).includes(key));
  return unknown.map((key) => {
    const meant = nearest(key, STAGE_IDS) ?? STAGE_IDS.find((id) => id.includes(key.toLowerCase()));
    return {
      path: [...path, key],
      message: `"${key}" is not a stage; ${meant ? `did you mean "${meant}"?` : `use one of ${STAGE_IDS.join(', ')}`}`,
    };
  });
}

function nearMiss(word: string, known: readonly string[], path: Mismatch['path']): Mismatch[] {
  const meant = known.includes(word) ? undefined : nearest(word, known);
  return meant ? [{ path, message: `"${word}" is unknown; did you mean "${meant}"?` }] : [];
}

function nearest(word: string, known: readonly string[]): string | undefined {
  const plain = (text: string) => text.toLowerCase().replace(/[-_\s]/g, '');
  for (const edits of [0, 1, 2]) {
    const found = known.find((name) => name.length > edits * 4 && withinEdits(plain(word), plain(name), edits));
    if (found) return found;
  }
  return undefined;
}

function withinEdits(a: string, b: string, edits: number): boolean {
  if (a === b) return true;
  if (!edits || Math.abs(a.length - b.length) > edits) return false;
  const [restOfA, restOfB] = [a.slice(1), b.slice(1)];
  if (a[0] === b[0]) return withinEdits(restOfA, restOfB, edits);
  return (
    withinEdits(restOfA, b, edits - 1) || withinEdits(a, restOfB, edits - 1) || withinEdits(restOfA, restOfB, edits - 1)
  );
}
