import type { Harm } from '../../classifier/harms.ts';

/**
 * How the general rule reads a tool's other subcommands.
 * `live` and `secrets`: any change counts. `packages`: only publishing counts. `local`: nothing counts.
 * `data`, `migrations` and `storage` say what a removal loses.
 */
export type Domain = 'live' | 'secrets' | 'data' | 'migrations' | 'storage' | 'packages' | 'local';

/** Patterns (see `fits`) for each harm that a tool can do. Those under `passes` are tried first. */
export type Tool = Partial<Record<Harm | 'passes', string>> & { domain?: Domain };

/** A key lists the names that share a rule. */
export type Tools = Readonly<Record<string, Tool>>;
