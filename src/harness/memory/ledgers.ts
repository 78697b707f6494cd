import { basename, dirname, join, resolve } from 'node:path';
import { memoryConfigFormat, memoryRetractionFormat } from '#formats';
import { sha256 } from '../../core/digest.ts';
import { describeProblem, parseStrictJson, type Problem } from '../../core/formats/reading.ts';
import type { MemorySettings } from '../../core/memory/memory.schema.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import type { Folder, Ports, Transaction } from '../ports.ts';
import type { DiskFolder } from '../registry/ports.ts';
import { sealedPath } from '../seal/seal.ts';
import { readStored, readText, valueOf } from '../state/files.ts';

export type Scope = 'project' | 'global';

export interface Ledger {
  folder: DiskFolder;
  path: string;
  scope: Scope;
  /** What its signatures are bound to. */
  realm: string;
}

export const MEMORY_CONFIG_FILE = 'memory-config.json';
const PROJECT_ID_FILE = 'project-id';
const RETRACTIONS = 'retractions.jsonl';
const EVERY_PROJECT = 'every project';

export const DEFAULT_MEMORY_SETTINGS: MemorySettings = {
  backend: 'jsonl',
  retrieval: 'lexical',
  embeddingProvider: 'none',
  topK: 3,
  maxInjectedChars: 1800,
  minScore: 0.08,
  writePolicy: 'validator-approved-only',
  decayEnabled: true,
  recencyHalfLifeDays: 30,
};

/** The project's own file lets failed work into memory only once that has been accepted. */
export function readMemorySettings(ports: Ports): MemorySettings | Refusal {
  const { store, project, env, disk } = ports;
  if (env.RSTACK_MEMORY_CONFIG) {
    const file = resolve(project.root, env.RSTACK_MEMORY_CONFIG);
    return settingsIn(ports, disk.open(dirname(file)), basename(file));
  }
  const settings = settingsIn(ports, store.state, MEMORY_CONFIG_FILE);
  if (isRefusal(settings) || keepsFailures(ports, 'accepted')) return settings;
  return { ...settings, writePolicy: DEFAULT_MEMORY_SETTINGS.writePolicy };
}

export function keepsFailures(ports: Ports, version: 'present' | 'accepted'): boolean {
  const { state, vault } = ports.store;
  const settings =
    version === 'present'
      ? settingsIn(ports, state, MEMORY_CONFIG_FILE)
      : settingsIn(ports, vault, sealedPath(MEMORY_CONFIG_FILE));
  return !isRefusal(settings) && settings.writePolicy === 'validation-attempts';
}

function settingsIn(ports: Ports, folder: Folder, path: string): MemorySettings | Refusal {
  const problems: Problem[] = [];
  const kind = { format: memoryConfigFormat, handEdited: true };
  const { memory, ...flat } = valueOf(readStored(ports, folder, path, kind), problems) ?? {};
  const [problem] = problems;
  return problem
    ? refuse('unreadable_memory_config', `Nothing is recalled until you repair ${describeProblem(problem)}.`)
    : { ...DEFAULT_MEMORY_SETTINGS, ...flat, ...memory };
}

/** Names the project's memory. It is committed, so that every clone and worktree finds the same global store. */
function projectId({ store }: Ports): string {
  const stored = readText(store.state, PROJECT_ID_FILE)?.trim() ?? '';
  return /^[A-Za-z0-9-]{8,64}$/.test(stored) ? stored : sha256(store.state.root).slice(0, 32);
}

/** Makes the id outlast a move of the project. */
export function keepProjectId(ports: Ports, tx: Transaction): void {
  if (ports.store.state.size(PROJECT_ID_FILE) === undefined) tx.state.write(PROJECT_ID_FILE, `${projectId(ports)}\n`);
}

/** What is the project's is kept twice, since `git clean` removes the first. The project's ledgers come first, and their paths are from the state folder. */
export function ledgersOf(ports: Ports) {
  const realm = projectId(ports);
  const local = { folder: ports.disk.open(ports.store.state.root), scope: 'project', realm } as const;
  const global = { folder: globalFolder(ports), scope: 'global', realm } as const;
  return {
    episodes: { ...local, path: `memory/${realm}/episodes.jsonl` },
    learnings: { ...local, path: 'memory/learnings.jsonl' },
    globalEpisodes: { ...global, path: `${realm}/episodes.jsonl` },
    learningCopies: { ...global, scope: 'project', path: `${realm}/learnings.jsonl` },
    globalLearnings: { ...global, path: 'learnings.jsonl', realm: EVERY_PROJECT },
  } satisfies Record<string, Ledger>;
}

export function keyFor({ keys }: Ports, { realm }: Ledger): string {
  return `${keys.secret('memory')}/${realm}`;
}

/** Retractions are global: they reach every clone, and an agent cannot take one back. */
export function recordRetraction(ports: Ports, id: string, reason: string | undefined): void {
  globalFolder(ports).append(RETRACTIONS, { episode_id: id, reason, retracted_at: ports.now() });
}

export function retractedIds(ports: Ports): Set<string> {
  const records = (readText(globalFolder(ports), RETRACTIONS) ?? '').split('\n').filter(Boolean).map(parseStrictJson);
  return new Set(records.flatMap((record) => (memoryRetractionFormat.validate(record) ? [record.episode_id] : [])));
}

function globalFolder({ disk, env, project }: Ports): DiskFolder {
  return disk.open(
    env.RSTACK_MEMORY_DIR ? resolve(project.root, env.RSTACK_MEMORY_DIR) : join(disk.privateHome, 'memory'),
  );
}
