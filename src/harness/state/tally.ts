import { savedTallyFormat } from '#formats';
import { sha256 } from '../../core/digest.ts';
import type { Format } from '../../core/formats/format.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from './files.ts';

/** A running total over a JSON Lines ledger. It resumes from a saved offset, so its cost does not grow with history. */
export interface Tally<T> {
  name: string;
  format: Format<T>;
  initial: () => T;
  /** Lines without one of these strings are not even parsed. */
  mentions: readonly string[];
  add: (total: T, record: Record<string, unknown>) => void;
}

interface Position<T> {
  offset: number;
  value: T;
}

const CHUNK_BYTES = 1 << 20;
const FINGERPRINT_BYTES = 512;
const WORTH_SAVING_BYTES = 1 << 15;
const NEWLINE = 0x0a;

export function readTally<T>(ports: Ports, ledger: string, tally: Tally<T>): T {
  const position = resume(ports, ledger, tally);
  while (advance(ports, ledger, tally, position));
  // A last line without its newline counts now, but the saved offset never passes it: it may be unfinished.
  addLines(tally, position.value, ports.store.state.readRange(ledger, position.offset, CHUNK_BYTES));
  return position.value;
}

/** Reads what is new without holding up the event loop, and saves the offset. Call it before taking the lock. */
export async function catchUp<T>(ports: Ports, ledger: string, tally: Tally<T>): Promise<void> {
  if ((ports.store.state.size(ledger) ?? 0) < WORTH_SAVING_BYTES) return;
  const position = resume(ports, ledger, tally);
  const start = position.offset;
  while (advance(ports, ledger, tally, position)) await new Promise(setImmediate);
  if (position.offset - start < WORTH_SAVING_BYTES) return;
  const saved = { ...position, fingerprint: fingerprint(ports, ledger, position.offset) };
  ports.store.cache(savedPath(ledger, tally), JSON.stringify(saved));
}

function resume<T>(ports: Ports, ledger: string, tally: Tally<T>): Position<T> {
  const saved = valueOf(readStored(ports, ports.store.vault, savedPath(ledger, tally), { format: savedTallyFormat }));
  if (saved && tally.format.validate(saved.value) && saved.fingerprint === fingerprint(ports, ledger, saved.offset)) {
    return { offset: saved.offset, value: saved.value };
  }
  return { offset: 0, value: tally.initial() };
}

/** Takes in the next chunk of whole lines. False when there is none. */
function advance<T>({ store }: Ports, ledger: string, tally: Tally<T>, position: Position<T>): boolean {
  const chunk = store.state.readRange(ledger, position.offset, CHUNK_BYTES);
  const wholeLines = chunk.lastIndexOf(NEWLINE) + 1;
  if (!wholeLines && chunk.length < CHUNK_BYTES) return false;
  addLines(tally, position.value, chunk.subarray(0, wholeLines));
  // A line longer than a chunk is passed over like any other corrupt line.
  position.offset += wholeLines || chunk.length;
  return true;
}

function addLines<T>(tally: Tally<T>, total: T, bytes: Uint8Array): void {
  for (const line of new TextDecoder().decode(bytes).split('\n')) {
    if (!tally.mentions.some((mention) => line.includes(mention))) continue;
    const record = parseStrictJson(line);
    if (typeof record === 'object' && record !== null) tally.add(total, record as Record<string, unknown>);
  }
}

function fingerprint({ store }: Ports, ledger: string, offset: number): string {
  const length = Math.min(offset, FINGERPRINT_BYTES);
  return sha256(store.state.readRange(ledger, offset - length, length));
}

function savedPath(ledger: string, { name }: { name: string }): string {
  return `tallies/${ledger}.${name}.json`;
}
