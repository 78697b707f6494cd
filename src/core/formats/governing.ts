import {
  budgetFileFormat,
  configFormat,
  decisionsFileFormat,
  manifestFormat,
  policyFormat,
  tasksFileFormat,
  unauditedLedgerFormat,
  validatorContractFormat,
  validatorOverridesFormat,
} from '#formats';
import { slipsInBudget, slipsInConfig, slipsInPolicy, slipsInValidators } from '../run/misspellings.ts';
import { BUDGET_FILE, CONFIG_FILE, POLICY_FILE, VALIDATORS_FILE } from './layout.ts';

// The files that decide what may happen. The seal keeps an accepted copy of each.

export const SETTINGS_FILES = {
  config: { path: CONFIG_FILE, format: configFormat, handEdited: true, slips: slipsInConfig },
  policy: { path: POLICY_FILE, format: policyFormat, handEdited: true, slips: slipsInPolicy },
  budget: { path: BUDGET_FILE, format: budgetFileFormat, handEdited: true, slips: slipsInBudget },
  validators: { path: VALIDATORS_FILE, format: validatorOverridesFormat, handEdited: true, slips: slipsInValidators },
};

export const RUN_FILES = {
  manifest: { path: 'manifest.json', format: manifestFormat, migrate: migrateManifest },
  tasks: { path: 'tasks.json', format: tasksFileFormat },
  approvals: { path: 'approvals.json', format: unauditedLedgerFormat },
  decisions: {
    path: 'decisions.json',
    format: decisionsFileFormat,
    migrate: (value: unknown) => (Array.isArray(value) ? { decisions: value } : value),
  },
};

/** In each task's folder. */
export const VERDICT_FILE = { path: 'validation.json', format: validatorContractFormat };

export function isSettingsFile(path: string): boolean {
  return Object.values(SETTINGS_FILES).some((file) => file.path === path);
}

export function isGoverningRunFile(path: string): boolean {
  const inRun = /^runs\/[^/]+\/(.+)$/.exec(path)?.[1] ?? '';
  return Object.values(RUN_FILES).some((file) => file.path === inRun) || /^tasks\/[^/]+\/validation\.json$/.test(inRun);
}

/** Version 1 differs only in not saying which version it is. */
function migrateManifest(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const { schema_version = 1 } = value as { schema_version?: unknown };
  return schema_version === 1 ? { ...value, schema_version: 2 } : value;
}
