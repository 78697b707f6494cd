import { Buffer } from 'node:buffer';
import { savedTallyFormat } from '#formats';
import type { Format } from '../../core/formats/format.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import { ownTurn } from '../pace.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from './files.ts';
import { lineAt, visitNextLines } from './ledger-lines.ts';

/** A running total over a JSON Lines ledger. It resumes from a saved offset, so its cost does not grow with history. */
export interface Tally<T> {
  name: string;
  format: Format<T>;
  initial: () => T;
  /** Lines without one of these strings are not even parsed. */
  mentions: readonly string[];
  /** @param offset Where the record's line begins. */
  add: (total: T, record: Record<string, unknown>, offset: number) => void;
}

interface Position<T> {
  offset: number;
  value: T;
}

const FINGERPRINT_BYTES = 512;
const WORTH_SAVING_BYTES = 1 << 12;
const WORTH_SHOWING_BYTES = 8 << 20;

export function readTally<T>(ports: Ports, ledger: string, tally: Tally<T>): T {
  const position = resume(ports, ledger, tally);
  while (advance(ports, ledger, tally, position));
  // A last line without its newline counts now, but the saved offset never passes it: it may be unfinished.
  addLine(tally, position.value, lineAt(ports.store.state, ledger, position.offset), position.offset);
  return position.value;
}

/** Reads what is new without holding up the event loop, and saves the offset. Call it before taking the lock. */
export async function catchUp<T>(ports: Ports, ledger: string, tally: Tally<T>): Promise<void> {
  const size = ports.store.state.size(ledger) ?? 0;
  if (size < WORTH_SAVING_BYTES) return;
  const position = resume(ports, ledger, tally);
  if (size - position.offset < WORTH_SAVING_BYTES) return;
  async function read(report?: (percent: number) => void): Promise<void> {
    while (advance(ports, ledger, tally, position) && position.offset < size) {
      report?.(Math.floor((100 * position.offset) / size));
      await ownTurn();
    }
  }
  await (ports.showLongRead && size - position.offset >= WORTH_SHOWING_BYTES ? ports.showLongRead(read) : read());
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
  const { offset, value } = position;
  position.offset = visitNextLines(store.state, ledger, offset, (line, at) => addLine(tally, value, line, at));
  return position.offset > offset;
}

function addLine<T>(tally: Tally<T>, total: T, line: string, offset: number): void {
  if (!tally.mentions.some((mention) => line.includes(mention))) return;
  const record = parseStrictJson(line);
  if (typeof record === 'object' && record !== null) tally.add(total, record as Record<string, unknown>, offset);
}

function fingerprint({ store }: Ports, ledger: string, offset: number): string {
  const length = Math.min(offset, FINGERPRINT_BYTES);
  return Buffer.from(store.state.readRange(ledger, offset - length, length)).toString('base64');
}

function savedPath(ledger: string, { name }: { name: string }): string {
  return `tallies/${ledger}.${name}.json`;
}
