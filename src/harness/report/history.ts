import { manifestFormat, runIdFormat, storedMetricsFormat, tasksFileFormat } from '#formats';
import type { Format } from '../../core/formats/format.ts';
import { runFile, RUNS_FOLDER } from '../../core/formats/layout.ts';
import { METRICS_FILE } from '../../core/report/metrics.ts';
import { clip, oneLine } from '../../core/text.ts';
import { inWords, RUNS_PER_PAGE, type HistoryPage, type HistoryQuery, type PastRun } from '../../protocol/dashboard.ts';
import { wordMatcher } from '../../protocol/trace.ts';
import { standingOf } from '../browse.ts';
import { pacer } from '../pace.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from '../state/files.ts';

/** Newest first. Only a search opens more runs than the page shows. */
export async function readHistory(ports: Ports, { text = '', from }: HistoryQuery): Promise<HistoryPage> {
  const all = ports.store.state
    .list(RUNS_FOLDER)
    .filter((id) => runIdFormat.validate(id))
    .sort()
    .reverse();
  const ids = text.trim() ? await search(ports, all, text) : all;
  return { total: ids.length, from, runs: ids.slice(from, from + RUNS_PER_PAGE).map((id) => pastRun(ports, id)) };
}

async function search(ports: Ports, ids: string[], text: string): Promise<string[]> {
  const hasWords = wordMatcher(text);
  const found: string[] = [];
  const pace = pacer(100);
  for (const id of ids) {
    const manifest = readOfRun(ports, id, 'manifest.json', manifestFormat);
    if (hasWords(id, manifest?.goal ?? '', manifest ? inWords(standingOf(manifest)) : '')) found.push(id);
    await pace();
  }
  return found;
}

function pastRun(ports: Ports, id: string): PastRun {
  const manifest = readOfRun(ports, id, 'manifest.json', manifestFormat);
  if (!manifest) return { id, goal: id, status: 'UNREADABLE', tasks: 0, passed: 0 };
  const plan = readOfRun(ports, id, 'tasks.json', tasksFileFormat);
  const startedAt = Date.parse(manifest.created_at) || undefined;
  return {
    id,
    goal: clip(oneLine(manifest.goal), 200),
    status: standingOf(manifest),
    startedAt,
    tookMs: (startedAt && Math.max(0, Date.parse(manifest.updated_at) - startedAt)) || undefined,
    lane: plan?.lane,
    tasks: plan?.tasks.length ?? 0,
    passed: plan?.tasks.filter(({ status }) => status === 'PASS').length ?? 0,
    usd: readOfRun(ports, id, METRICS_FILE, storedMetricsFormat)?.cumulative_cost_usd,
  };
}

function readOfRun<T>(ports: Ports, id: string, name: string, format: Format<T>): T | undefined {
  return valueOf(readStored(ports, ports.store.state, runFile(id, name), { format }));
}
