import type {
  Budget,
  BudgetFile,
  Config,
  Guardrails,
  Policy,
  ReviewPolicy,
  ValidatorOverrides,
} from '../formats/settings.schema.ts';
import { PROFILE_DEFAULTS } from './profiles.ts';
import { STAGE_IDS } from './stages.ts';
import type { Profile } from './vocabulary.ts';

export interface SettingsFiles {
  config?: Config;
  policy?: Policy;
  budget?: BudgetFile;
  validators?: ValidatorOverrides;
}

/** The project's files with every default filled in. */
export interface Settings {
  config: Config & {
    quick_lane: { max_files: number; max_lines: number };
    loop: { maxIterations: number; maxStepsPerIteration: number };
    checkpoints: { critical_stages: string[] };
    sandbox: { enabled: boolean; network: boolean };
  };
  policy: Policy & { managers: string[] };
  budget: Budget;
  validators: ValidatorOverrides;
  profile: Profile;
  workflow: string;
  packs: string[];
  guardrails: Guardrails;
  reviewPolicy: ReviewPolicy;
}

const DEFAULT_GUARDRAILS: Guardrails = {
  maxTaskAttempts: 2,
  maxDestructiveTaskAttempts: 1,
  maxToolCallsPerTask: 40,
  maxMessagesPerTask: 25,
  requireBuilderContract: true,
  requireValidatorContract: true,
  requireEvidenceForPass: true,
  requireUserApprovalForDestructiveActions: true,
  requireUserApprovalForPublishDeployOrForcePush: true,
};

const NO_REVIEW_POLICY: ReviewPolicy = {
  require_cross_harness_review: false,
  forbid_same_harness_builder_and_validator: false,
  required_validators: [],
  fallback_behavior: 'warn',
};

const MODEL_POLICY = {
  default: 'balanced',
  requirements: 'balanced',
  builder: 'balanced',
  validator: 'balanced',
  architecture: 'strong',
  retry_escalation: 'strong',
};
const STAGE_BUDGETS = {
  '02-requirements': 1,
  '06-architecture': 2,
  '07-code': 4,
  '08-testing': 2,
  '12-security-threat-model': 1,
  '13-compliance-checker': 1,
  '14-cost-estimation': 1,
};

export function resolveSettings({
  config = {},
  policy = {},
  budget = {},
  validators = {},
}: SettingsFiles = {}): Settings {
  const profile = config.profile ?? 'business-flex';
  const defaults = PROFILE_DEFAULTS[profile];
  const packs = config.enabled_packs ?? defaults.packs;
  const review = packs.includes('cross-harness-review') ? defaults.review : {};
  return {
    config: {
      ...config,
      quick_lane: { max_files: 10, max_lines: 400, ...config.quick_lane },
      loop: { maxIterations: 3, maxStepsPerIteration: 10, ...config.loop },
      checkpoints: { critical_stages: STAGE_IDS, ...config.checkpoints },
      sandbox: { enabled: true, network: false, ...config.sandbox },
    },
    policy: {
      ...policy,
      managers: [policy.managers, policy.manager_users, policy.manager_allowlist].flatMap((names) => names ?? []),
    },
    budget: {
      currency: 'USD',
      warn_at_percent: 70,
      block_at_percent: 100,
      ...defaults.budget,
      ...budget,
      model_policy: { ...MODEL_POLICY, ...budget.model_policy },
      stage_budgets: { ...STAGE_BUDGETS, ...budget.stage_budgets },
    },
    validators,
    profile,
    workflow: config.workflow ?? defaults.workflow,
    packs,
    guardrails: { ...DEFAULT_GUARDRAILS, ...config.guardrails },
    reviewPolicy: { ...NO_REVIEW_POLICY, ...review, ...policy.review_policy },
  };
}
