import { join } from 'node:path';
import { detailsOf, headingOf, idOf, isEpisode, readEntry, standingOf } from '../../core/memory/entry.ts';
import { isRefusal, type Refusal } from '../../core/refusal.ts';
import { plural } from '../../core/text.ts';
import { pacer } from '../pace.ts';
import type { Ports } from '../ports.ts';
import { readText } from '../state/files.ts';
import { keyFor, ledgersOf, readMemorySettings, retractedIds, type Scope } from './ledgers.ts';
import { recall, type Recalled } from './recall.ts';

export interface MemoryView {
  id: string;
  kind: 'episode' | 'learning';
  scope: Scope;
  title: string;
  text: string;
  /** How far it can be relied on. */
  standing: string;
  createdAt: string;
  evidence: string[];
}

/** The best matches, or the newest entries when there is no query. Unlike a packet's recall, any match will do. */
export async function searchMemory(
  ports: Ports,
  { query, limit = 20 }: { query?: string; limit?: number },
): Promise<MemoryView[] | Refusal> {
  const settings = readMemorySettings(ports);
  if (isRefusal(settings)) return settings;
  const found = await recall(ports, {
    query: query?.trim() || undefined,
    limit,
    settings: { ...settings, minScore: 0 },
  });
  return found.map(viewOf);
}

export function viewOf({ entry, scope }: Recalled): MemoryView {
  return {
    id: idOf(entry),
    kind: isEpisode(entry) ? 'episode' : 'learning',
    scope,
    title: headingOf(entry),
    text: detailsOf(entry).join('\n'),
    standing: standingOf(entry),
    createdAt: entry.created_at,
    evidence: isEpisode(entry) ? entry.evidence_paths : [],
  };
}

export function memoryAsText(views: readonly MemoryView[]): string {
  const lines = views.flatMap(({ id, createdAt, standing, title, text }) => [
    `${id} (${createdAt.slice(0, 10)}, ${standing}): ${title}`,
    ...(text ? text.split('\n').map((line) => `    ${line}`) : []),
  ]);
  return lines.join('\n') || 'Nothing is remembered that matches.';
}

interface MemoryHealth {
  ledgers: { file: string; signed: number; ignored: number }[];
  retracted: number;
  text: string;
}

/** Counts each ledger's lines afresh, so that altered entries and those signed by another key show. */
export async function inspectMemory(ports: Ports): Promise<MemoryHealth> {
  const ledgers: MemoryHealth['ledgers'] = [];
  const pace = pacer(200);
  for (const ledger of Object.values(ledgersOf(ports))) {
    const lines = (readText(ledger.folder, ledger.path) ?? '').split('\n').filter((line) => line.trim());
    if (!lines.length) continue;
    const key = ports.keys.exists() ? keyFor(ports, ledger) : undefined;
    let signed = 0;
    for (const line of lines) {
      if (key && readEntry(line, key)) signed++;
      await pace();
    }
    ledgers.push({ file: join(ledger.folder.root, ledger.path), signed, ignored: lines.length - signed });
  }
  const retracted = retractedIds(ports).size;
  const rows = ledgers.map(({ file, signed, ignored }) => `${file}: ${signed} signed by you, ${ignored} ignored`);
  return { ledgers, retracted, text: [...rows, `${plural(retracted, 'retraction')}.`].join('\n') };
}
