import { Buffer } from 'node:buffer';
import { sha256 } from '../../core/digest.ts';
import { authenticate, readEntry } from '../../core/memory/entry.ts';
import { rowFor } from '../../core/memory/term-index.ts';
import type { Ports } from '../ports.ts';
import type { Ledger } from './ledgers.ts';

interface Index {
  /** How much of the ledger it covers. */
  offset: number;
  fingerprint: string;
  rows: Uint32Array;
}

const CHUNK_BYTES = 1 << 17;
const WORTH_SAVING_BYTES = 1 << 13;
const FINGERPRINT_BYTES = 512;
/** A saved index begins with its fingerprint in hex and its offset. */
const HEAD = { offsetAt: 64, bytes: 68 };
const NEWLINE = 0x0a;

const loaded = new WeakMap<Ports['store'], Map<string, Index & { savedOffset: number }>>();

/**
 * The index of a ledger's signed entries. Only what was appended since the last call is read. It says where to look and
 * no more: an entry is read from the ledger and verified again before it is used.
 */
export async function indexOf(ports: Ports, ledger: Ledger, key: string): Promise<Uint32Array> {
  const { folder, path } = ledger;
  const fingerprintAt = (offset: number) => {
    const length = Math.min(offset, FINGERPRINT_BYTES);
    return authenticate(`${key}/${ports.version}`, folder.readRange(path, offset - length, length));
  };
  const vault = ports.disk.open(ports.store.vault.root);
  const name = `memory-index/${sha256(`${folder.root}/${path}`).slice(0, 16)}`;
  const indexes = loaded.get(ports.store) ?? new Map<string, Index & { savedOffset: number }>();
  loaded.set(ports.store, indexes);

  const known = indexes.get(name) ?? decode(vault.read(name));
  const start = known && known.fingerprint === fingerprintAt(known.offset) ? known : undefined;
  const parts = start ? [start.rows] : [];
  let offset = start?.offset ?? 0;
  for (;;) {
    const chunk = Buffer.from(folder.readRange(path, offset, CHUNK_BYTES));
    const wholeLines = chunk.lastIndexOf(NEWLINE) + 1;
    if (!wholeLines && chunk.length < CHUNK_BYTES) break;
    parts.push(rowsIn(chunk.subarray(0, wholeLines), offset, key));
    offset += wholeLines || chunk.length;
    if (chunk.length === CHUNK_BYTES) await new Promise(setImmediate);
  }

  const index = offset === start?.offset ? start : { offset, fingerprint: fingerprintAt(offset), rows: joined(parts) };
  const savedOffset = start?.savedOffset ?? 0;
  const saves = offset - savedOffset >= WORTH_SAVING_BYTES;
  if (saves) vault.replace(name, encode(index));
  indexes.set(name, { ...index, savedOffset: saves ? offset : savedOffset });
  return index.rows;
}

function rowsIn(lines: Buffer, offset: number, key: string): Uint32Array {
  const words: number[] = [];
  for (let start = 0; start < lines.length;) {
    const end = lines.indexOf(NEWLINE, start);
    const entry = readEntry(lines.toString('utf8', start, end), key);
    if (entry) words.push(...rowFor(entry, offset + start, end - start));
    start = end + 1;
  }
  return Uint32Array.from(words);
}

function joined(parts: Uint32Array[]): Uint32Array {
  return wordsOf(Buffer.concat(parts.map(bytesOf)));
}

function encode({ offset, fingerprint, rows }: Index): Uint8Array {
  return Buffer.concat([Buffer.from(fingerprint), bytesOf(Uint32Array.of(offset)), bytesOf(rows)]);
}

function decode(bytes: Uint8Array | undefined): (Index & { savedOffset: number }) | undefined {
  if (!bytes || bytes.length < HEAD.bytes || bytes.length % 4) return undefined;
  const [offset = 0] = wordsOf(bytes.subarray(HEAD.offsetAt, HEAD.bytes));
  const fingerprint = new TextDecoder().decode(bytes.subarray(0, HEAD.offsetAt));
  return { offset, savedOffset: offset, fingerprint, rows: wordsOf(bytes.subarray(HEAD.bytes)) };
}

function bytesOf(words: Uint32Array): Uint8Array {
  return new Uint8Array(words.buffer, words.byteOffset, words.byteLength);
}

/** Node aligns each Buffer to 8 bytes, so no copy is needed. */
function wordsOf(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}
