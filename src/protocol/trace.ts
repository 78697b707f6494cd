import { parseStrictJson } from '../core/formats/reading.ts';
import { visible } from '../core/text.ts';
import type { EventDescription } from '../core/report/describe-event.ts';
import type { TraceQuery } from './dashboard.schema.ts';

export { EVENT_KINDS } from '../core/report/describe-event.ts';

export interface TraceRow extends EventDescription {
  /** Where the line begins in events.jsonl, which also identifies it. */
  offset: number;
  /** As logged. Empty if the event has no time. */
  time: string;
  taskId: string | undefined;
  /** The line itself. */
  raw: string;
}

export interface TracePage {
  /** How many events match. */
  total: number;
  /** The place of the first row among the matches. */
  from: number;
  rows: TraceRow[];
}

export type TraceFilter = Pick<TraceQuery, 'text' | 'taskId' | 'kind'>;

/** Equal for two queries that match the same events. */
export function filterKey({ text = '', taskId = '', kind }: TraceFilter = {}): string {
  return JSON.stringify([text.trim(), taskId, kind]);
}

/** Each word must occur, in what the row shows or in the line behind it. */
export function traceMatcher({ text = '', taskId, kind }: TraceFilter): (row: TraceRow) => boolean {
  const hasWords = wordMatcher(text);
  return (row) =>
    (!taskId || row.taskId === taskId) &&
    (!kind || (kind === 'trouble' ? row.trouble : row.kind === kind)) &&
    hasWords(row.raw, row.title, row.text, row.taskId ?? '');
}

export function wordMatcher(search: string): (...texts: string[]) => boolean {
  const words = search
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i'));
  return (...texts) => words.every((word) => texts.some((text) => word.test(text)));
}

/** The part of the matches that a query asks for. */
export function pageOf<T>(matches: readonly T[], query: TraceQuery) {
  const from = startOfPage(matches.length, query);
  return { total: matches.length, from, rows: matches.slice(from, from + query.count) };
}

export function startOfPage(total: number, { from = Infinity, count }: TraceQuery): number {
  return Math.max(0, Math.min(from, total - count));
}

/** The whole event, indented. A line that was cut short or is not JSON is shown as it is. */
export function eventAsJson({ raw }: TraceRow): string {
  const event = parseStrictJson(raw);
  return visible(event === undefined ? raw : JSON.stringify(event, null, 2));
}
