export const API_VERSION = 'rstack.dev/v1alpha1';
export const MODES = ['interactive', 'express'] as const;
export const LANES = ['quick', 'standard', 'full'] as const;
export const PROFILES = ['lean-mvp', 'business-flex', 'enterprise-webapp'] as const;
export const RUN_STATUSES = ['STARTED', 'CLARIFYING', 'PLANNED', 'IN_PROGRESS', 'BLOCKED', 'DONE'] as const;
export const TASK_STATUSES = ['PENDING', 'READY', 'IN_PROGRESS', 'PASS', 'FAIL', 'BLOCKED', 'NEEDS_CONTEXT'] as const;
export const IMPACTS = ['architecture', 'security', 'budget', 'scope', 'delivery'] as const;
/** From the loosest to the strictest, like PROFILES. */
export const FALLBACKS = ['warn', 'ask_user', 'block'] as const;
export const PACKS = [
  'dor-basic',
  'dor-enterprise',
  'cross-harness-review',
  'attestations',
  'drift-detection',
  'untrusted-pr-gate',
  'compliance-nist-ai-rmf',
  'compliance-iso-42001',
] as const;

export type Pack = (typeof PACKS)[number];
export type Mode = (typeof MODES)[number];
export type Lane = (typeof LANES)[number];
export type Profile = (typeof PROFILES)[number];
export type RunStatus = (typeof RUN_STATUSES)[number];
export type TaskStatus = (typeof TASK_STATUSES)[number];
