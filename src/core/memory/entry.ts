import { createHmac } from 'node:crypto';
import { episodeFormat, learningFormat } from '#formats';
import { parseStrictJson } from '../formats/reading.ts';
import type { Episode, Learning } from './memory.schema.ts';

export type Entry = Episode | Learning;

export function isEpisode(entry: Entry): entry is Episode {
  return 'episode_id' in entry;
}

export function idOf(entry: Entry): string {
  return isEpisode(entry) ? entry.episode_id : entry.learning_id;
}

export function headingOf(entry: Entry): string {
  return isEpisode(entry) ? entry.task : entry.learning;
}

/** All that is said of an entry, below its heading. */
export function detailsOf(entry: Entry): string[] {
  if (!isEpisode(entry)) return [];
  const labelled = (label: string, items: string[]) => (items.length ? [`${label}: ${items.join('; ')}`] : []);
  return [
    entry.approach,
    ...labelled('Notes', entry.notes),
    ...labelled(entry.validator_status === 'PASS' ? 'Failed first on' : 'Failed on', entry.failures),
    ...labelled('Files', entry.files_modified),
  ];
}

/** How far an entry can be relied on. */
export function standingOf(entry: Entry): string {
  if (!isEpisode(entry)) return `note by ${entry.author}, unchecked`;
  return entry.validator_status === 'PASS' ? 'passed validation' : 'FAILED validation';
}

export function searchTextOf(entry: Entry): string {
  if (!isEpisode(entry)) return entry.learning;
  return [entry.task, entry.approach, ...entry.notes, ...entry.failures, ...entry.files_modified].join(' ');
}

export function qualityOf(entry: Entry): number {
  return isEpisode(entry) ? entry.quality_score : 0.7;
}

/** @param key Bound to one store, so that an entry cannot be carried to another project. */
export function signEntry(entry: Entry, key: string): Entry & { signature: string } {
  return { ...entry, signature: authenticate(key, JSON.stringify(entry)) };
}

/** The entry on a ledger's line, if its signature covers every other field of it. */
export function readEntry(line: string, key: string): Entry | undefined {
  const record = parseStrictJson(line);
  if (typeof record !== 'object' || record === null || !('signature' in record)) return undefined;
  const { signature, ...entry } = record;
  if (signature !== authenticate(key, JSON.stringify(entry))) return undefined;
  const signed: unknown = entry;
  return episodeFormat.validate(signed) || learningFormat.validate(signed) ? signed : undefined;
}

export function authenticate(key: string, message: string | Uint8Array): string {
  return createHmac('sha256', key).update(message).digest('hex');
}
