import { ledgerSearchFormat, loggedEventFormat } from '#formats';
import { parseStrictJson } from '../../core/formats/reading.ts';
import type { LedgerSearch } from '../../core/formats/tally.schema.ts';
import type { RunActivity } from '../../core/report/activity.schema.ts';
import { taskOfEvent } from '../../core/report/activity.ts';
import { describeEvent } from '../../core/report/describe-event.ts';
import { stampOf } from '../../core/report/event.ts';
import { redact } from '../../core/secrets.ts';
import { clip, oneLine, visible } from '../../core/text.ts';
import type { TraceQuery } from '../../protocol/dashboard.schema.ts';
import { filterKey, pageOf, startOfPage, traceMatcher, type TracePage, type TraceRow } from '../../protocol/trace.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from '../state/files.ts';
import { lineAt, visitNextLines, type LineVisitor } from '../state/ledger-lines.ts';
import { eventsFile } from './activity.ts';

const SEARCHES_KEPT = 3;
const WORTH_SAVING_BYTES = 1 << 16;
const LINES_PER_MARK = 256;

/** Pages through a run's events. It holds one number for each match, and reads only what was appended since. */
export class TraceReader {
  private readonly searches = new Map<string, LedgerSearch>();
  private readonly ports: Ports;

  constructor(ports: Ports) {
    this.ports = ports;
  }

  async read(runId: string, activity: RunActivity, query: TraceQuery): Promise<TracePage> {
    const { state } = this.ports.store;
    const ledger = eventsFile(runId);
    const { from, to } = activity.tasks.find(({ id }) => id === query.taskId) ?? { from: 0, to: Infinity };
    const everything = filterKey(query) === filterKey();
    // The marks are saved, so that a new process need not read the whole ledger for one page.
    const savedAt = everything ? `tallies/${ledger}.lines.json` : undefined;
    const search = this.resume(ledger, query, from, savedAt);
    const known = search.readTo;
    const matches = traceMatcher(query);
    const visit: LineVisitor = (line, offset) => {
      search.last = { offset, line };
      if (!everything && !matches(rowOf(activity, line, offset))) return;
      if (!everything || search.count % LINES_PER_MARK === 0) search.offsets.push(offset);
      search.count++;
    };
    // Each step is whole before the pause, so callers that share a search do not read a line twice.
    while (search.readTo <= to) {
      const next = visitNextLines(state, ledger, search.readTo, visit);
      if (next === search.readTo) break;
      search.readTo = next;
      await new Promise(setImmediate);
    }
    if (savedAt && search.readTo - known >= WORTH_SAVING_BYTES) this.ports.store.cache(savedAt, JSON.stringify(search));
    const page = everything ? this.pageFromMarks(ledger, search, query) : pageOf(search.offsets, query);
    return { ...page, rows: page.rows.map((at) => fitToShow(rowOf(activity, lineAt(state, ledger, at), at))) };
  }

  private pageFromMarks(ledger: string, { count: total, offsets: marks }: LedgerSearch, query: TraceQuery) {
    const from = startOfPage(total, query);
    const skipped = from % LINES_PER_MARK;
    const end = skipped + Math.min(query.count, total - from);
    const offsets: number[] = [];
    let at = marks[(from - skipped) / LINES_PER_MARK] ?? 0;
    for (let before = -1; offsets.length < end && at > before;) {
      before = at;
      at = visitNextLines(this.ports.store.state, ledger, at, (_, offset) => offsets.push(offset));
    }
    return { total, from, rows: offsets.slice(skipped, end) };
  }

  private resume(ledger: string, query: TraceQuery, start: number, savedAt: string | undefined): LedgerSearch {
    const key = `${ledger} ${filterKey(query)}`;
    const { ports } = this;
    const saved = () =>
      savedAt ? valueOf(readStored(ports, ports.store.vault, savedAt, { format: ledgerSearchFormat })) : undefined;
    const kept = this.searches.get(key) ?? saved();
    const intact = kept?.last && lineAt(ports.store.state, ledger, kept.last.offset) === kept.last.line;
    const search = intact ? kept : { count: 0, offsets: [], readTo: start };
    this.searches.delete(key);
    this.searches.set(key, search);
    for (const old of [...this.searches.keys()].slice(0, -SEARCHES_KEPT)) this.searches.delete(old);
    return search;
  }
}

function rowOf(activity: RunActivity, raw: string, offset: number): TraceRow {
  const event = parseStrictJson(raw);
  if (!loggedEventFormat.validate(event)) {
    return {
      offset,
      raw,
      time: '',
      taskId: undefined,
      kind: 'run',
      title: 'Unreadable line',
      text: raw,
      trouble: true,
    };
  }
  const { kind, title, text, trouble } = describeEvent(event);
  return {
    offset,
    raw,
    time: stampOf(event),
    taskId: taskOfEvent(activity, event, offset),
    kind,
    title,
    text,
    trouble,
  };
}

/** Other tools write to the ledger without redacting, and a trace gets shared. */
function fitToShow(row: TraceRow): TraceRow {
  const line = (text: string, limit: number) => clip(visible(oneLine(redact(text))), limit);
  return {
    ...row,
    time: line(row.time, 40),
    taskId: row.taskId && line(row.taskId, 210),
    title: line(row.title, 80),
    text: line(row.text, 240),
    raw: clip(redact(row.raw), 4000),
  };
}
