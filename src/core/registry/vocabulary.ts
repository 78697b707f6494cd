export const ASSET_KINDS = ['agent', 'skill', 'prompt', 'plugin'] as const;
export type AssetKind = (typeof ASSET_KINDS)[number];

export const ORIGINS = ['project', 'user', 'built-in'] as const;
export type Origin = (typeof ORIGINS)[number];

export const ROLES = ['standard', 'orchestrator', 'builder', 'validator', 'stage', 'specialist'] as const;
