import { idOf, readEntry, type Entry } from '../../core/memory/entry.ts';
import type { MemorySettings } from '../../core/memory/memory.schema.ts';
import { search } from '../../core/memory/term-index.ts';
import type { Ports } from '../ports.ts';
import { indexOf } from './ledger-index.ts';
import { keyFor, ledgersOf, retractedIds, type Scope } from './ledgers.ts';

export interface Recalled {
  entry: Entry;
  scope: Scope;
}

interface RecallInput {
  /** Without one, the newest entries. */
  query?: string;
  limit: number;
  settings: Pick<MemorySettings, 'minScore' | 'decayEnabled' | 'recencyHalfLifeDays'>;
  accept?: (entry: Entry) => boolean;
}

/** The best matches that bear the user's signature and were not retracted. */
export async function recall(ports: Ports, { query, limit, settings, accept }: RecallInput): Promise<Recalled[]> {
  const ledgers = Object.values(ledgersOf(ports)).filter(({ folder, path }) => folder.stamp(path));
  if (!ledgers.length || !ports.keys.exists()) return [];
  const opened = [];
  for (const ledger of ledgers) {
    const key = keyFor(ports, ledger);
    opened.push({ ...ledger, key, rows: await indexOf(ports, ledger, key) });
  }
  const matches = search(
    opened.map(({ rows }) => rows),
    {
      text: query,
      minScore: settings.minScore,
      now: ports.now(),
      halfLifeDays: settings.decayEnabled ? settings.recencyHalfLifeDays : Infinity,
    },
  );

  const passedOver = retractedIds(ports);
  const found: Recalled[] = [];
  for (const { index, offset, length } of matches) {
    const ledger = opened[index];
    if (!ledger || found.length >= limit) break;
    const entry = readEntry(new TextDecoder().decode(ledger.folder.readRange(ledger.path, offset, length)), ledger.key);
    if (!entry || passedOver.has(idOf(entry)) || accept?.(entry) === false) continue;
    passedOver.add(idOf(entry));
    found.push({ entry, scope: ledger.scope });
  }
  return found;
}
