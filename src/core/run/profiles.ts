import type { Budget, Policy } from '../formats/settings.schema.ts';
import type { Lane, Pack, Profile } from './vocabulary.ts';

interface ProfileDefaults {
  workflow: string;
  lane: Lane;
  packs: Pack[];
  budget: Pick<Budget, 'run_budget_usd' | 'daily_budget_usd' | 'monthly_budget_usd' | 'require_approval_above_usd'>;
  /** Applies while the cross-harness-review pack is on. */
  review: NonNullable<Policy['review_policy']>;
}

const SEPARATE_REVIEWER = { forbid_same_harness_builder_and_validator: true };

export const PROFILE_DEFAULTS: Record<Profile, ProfileDefaults> = {
  'lean-mvp': {
    workflow: 'lean-mvp-sdlc',
    lane: 'standard',
    packs: ['dor-basic'],
    budget: { run_budget_usd: 5, daily_budget_usd: 20, monthly_budget_usd: 150, require_approval_above_usd: 10 },
    review: SEPARATE_REVIEWER,
  },
  'business-flex': {
    workflow: 'production-business-sdlc',
    lane: 'standard',
    packs: ['dor-basic', 'cross-harness-review', 'drift-detection'],
    budget: { run_budget_usd: 10, daily_budget_usd: 50, monthly_budget_usd: 500, require_approval_above_usd: 25 },
    review: SEPARATE_REVIEWER,
  },
  'enterprise-webapp': {
    workflow: 'enterprise-webapp-sdlc',
    lane: 'full',
    packs: [
      'dor-enterprise',
      'cross-harness-review',
      'attestations',
      'drift-detection',
      'untrusted-pr-gate',
      'compliance-nist-ai-rmf',
      'compliance-iso-42001',
    ],
    budget: { run_budget_usd: 25, daily_budget_usd: 100, monthly_budget_usd: 1500, require_approval_above_usd: 50 },
    review: { ...SEPARATE_REVIEWER, require_cross_harness_review: true, fallback_behavior: 'block' },
  },
};

/** The framework that each compliance pack makes the compliance stage assess. */
export const PACK_FRAMEWORKS: Partial<Record<string, string>> = {
  'compliance-nist-ai-rmf': 'NIST AI RMF',
  'compliance-iso-42001': 'ISO/IEC 42001',
};
