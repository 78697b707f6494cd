export const MODES = ['interactive', 'express'] as const;
export const LANES = ['quick'] as const;
export const PROFILES = ['lean-mvp', 'business-flex', 'enterprise-webapp'] as const;
export const RUN_STATUSES = ['STARTED', 'CLARIFYING', 'PLANNED', 'IN_PROGRESS', 'BLOCKED', 'DONE'] as const;
export const TASK_STATUSES = ['PENDING', 'READY', 'IN_PROGRESS', 'PASS', 'FAIL', 'BLOCKED', 'NEEDS_CONTEXT'] as const;

export type Mode = (typeof MODES)[number];
export type Lane = (typeof LANES)[number];
export type Profile = (typeof PROFILES)[number];
export type RunStatus = (typeof RUN_STATUSES)[number];
export type TaskStatus = (typeof TASK_STATUSES)[number];
