import type { Config, Guardrails, Policy } from '../formats/settings.schema.ts';
import type { Profile } from './vocabulary.ts';

/** The project's files with every default filled in. */
export interface Settings {
  config: Config;
  policy: Policy;
  profile: Profile;
  workflow: string;
  guardrails: Guardrails;
  testTimeoutMs: number;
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

const WORKFLOWS: Record<Profile, string> = {
  'lean-mvp': 'lean-mvp-sdlc',
  'business-flex': 'production-business-sdlc',
  'enterprise-webapp': 'enterprise-webapp-sdlc',
};

export function resolveSettings(config: Config = {}, policy: Policy = {}): Settings {
  const profile = config.profile ?? 'business-flex';
  return {
    config,
    policy,
    profile,
    workflow: WORKFLOWS[profile],
    guardrails: { ...DEFAULT_GUARDRAILS, ...config.guardrails },
    testTimeoutMs: config.sandbox?.timeout_ms ?? 120_000,
  };
}
