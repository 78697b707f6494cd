// A ledger's index is one array of 32-bit words, so that it loads with one read and is searched without parsing.
// Each entry has a row: the header fields below, then the hash of each of its terms.
import { termsOf } from '../terms.ts';
import { qualityOf, searchTextOf, type Entry } from './entry.ts';

const ROW = { offset: 0, length: 1, seconds: 2, quality: 3, termCount: 4, terms: 5 };
const DAY_SECONDS = 86_400;

export function rowFor(entry: Entry, offset: number, length: number): number[] {
  const hashes = hashTerms(searchTextOf(entry));
  const seconds = Date.parse(entry.created_at) / 1000;
  return [offset, length, seconds, Math.round(qualityOf(entry) * 100), hashes.length, ...hashes];
}

interface Query {
  /** Without one, everything matches and the newest comes first. */
  text: string | undefined;
  minScore: number;
  now: string;
  /** Infinity turns decay off. */
  halfLifeDays: number;
}

export interface Match {
  /** Which of the indexes. */
  index: number;
  offset: number;
  length: number;
  rank: number;
}

/**
 * The entries that match, best first. Their score is the cosine of the two sets of terms, in which a term counts for less
 * the more entries have it. `minScore` applies to that; quality and age then set the order.
 */
export function search(indexes: readonly Uint32Array[], query: Query): Match[] {
  const wanted = hashTerms(query.text ?? '');
  const { rows, shared, entriesWith, entries } = findShared(indexes, wanted, query.text === undefined);
  const weights = entriesWith.map((count) => Math.sqrt(Math.log1p(entries / (count || 1)) / Math.log1p(entries)));
  const now = Date.parse(query.now) / 1000;
  const matches: Match[] = [];
  for (const { index, words, at, from, to } of rows) {
    const seconds = words[at + ROW.seconds] ?? 0;
    let rank = seconds;
    if (query.text !== undefined) {
      let overlap = 0;
      for (let each = from; each < to; each++) overlap += weights[shared[each] ?? 0] ?? 0;
      const score = overlap / Math.sqrt(wanted.length * (words[at + ROW.termCount] ?? 0));
      if (!overlap || score < query.minScore) continue;
      const freshness = 0.5 ** (Math.max(0, now - seconds) / DAY_SECONDS / query.halfLifeDays);
      rank = score * (100 + (words[at + ROW.quality] ?? 0)) * (1 + freshness);
    }
    matches.push({ index, offset: words[at + ROW.offset] ?? 0, length: words[at + ROW.length] ?? 0, rank });
  }
  return matches.sort((a, b) => b.rank - a.rank || a.index - b.index || b.offset - a.offset);
}

/** For each row that has a wanted term, or for `everyRow`, the stretch of `shared` that lists those which it has. */
function findShared(indexes: readonly Uint32Array[], wanted: number[], everyRow: boolean) {
  const positions = new Map(wanted.map((hash, position) => [hash, position]));
  // Rules out nearly every term with one array read.
  const sieve = new Uint8Array(0x10000);
  for (const hash of wanted) sieve[hash & 0xffff] = 1;
  const rows = [];
  const shared: number[] = [];
  const entriesWith = wanted.map(() => 0);
  let entries = 0;
  for (const [index, words] of indexes.entries()) {
    for (let at = 0; at < words.length; entries++) {
      const end = Math.min(words.length, at + ROW.terms + (words[at + ROW.termCount] ?? 0));
      const from = shared.length;
      for (let word = at + ROW.terms; (word = nextThrough(sieve, words, word, end)) < end; word++) {
        const position = positions.get(words[word] ?? 0);
        if (position === undefined) continue;
        shared.push(position);
        entriesWith[position] = (entriesWith[position] ?? 0) + 1;
      }
      if (everyRow || shared.length > from) rows.push({ index, words, at, from, to: shared.length });
      at = end;
    }
  }
  return { rows, shared, entriesWith, entries };
}

/** The hot loop, in a function so small that the engine optimises it within a process's first search. */
function nextThrough(sieve: Uint8Array, words: Uint32Array, from: number, end: number): number {
  let word = from;
  while (word < end && !sieve[(words[word] ?? 0) & 0xffff]) word++;
  return word;
}

/** FNV-1a, cut to 30 bits so that each hash is a small integer to the engine. */
function hashTerms(text: string): number[] {
  return [...termsOf(text)].map((term) => {
    let hash = 0x811c9dc5;
    for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
    return hash >>> 2;
  });
}
