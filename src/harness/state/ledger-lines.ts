import { Buffer } from 'node:buffer';
import type { Folder } from '../ports.ts';

const CHUNK_BYTES = 1 << 18;
const LONGEST_LINE_BYTES = 1 << 20;
const NEWLINE = 0x0a;

export type LineVisitor = (line: string, offset: number) => void;

/** Visits the next chunk of a ledger's whole lines, and returns the offset after them: the same one at the end. */
export function visitNextLines(folder: Folder, ledger: string, offset: number, visit: LineVisitor): number {
  let chunk = bytesAt(folder, ledger, offset, CHUNK_BYTES);
  if (chunk.length === CHUNK_BYTES && !chunk.includes(NEWLINE)) {
    chunk = bytesAt(folder, ledger, offset, LONGEST_LINE_BYTES);
  }
  let start = 0;
  for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
    if (end > start) visit(chunk.toString('utf8', start, end), offset + start);
  }
  // A line beyond the limit is passed over like any other corrupt line.
  return offset + (start || (chunk.length === LONGEST_LINE_BYTES ? chunk.length : 0));
}

/** The line that begins at `offset`, whether or not its newline has been written yet. */
export function lineAt(folder: Folder, ledger: string, offset: number): string {
  const short = bytesAt(folder, ledger, offset, 2048);
  const bytes = short.includes(NEWLINE) ? short : bytesAt(folder, ledger, offset, LONGEST_LINE_BYTES);
  const end = bytes.indexOf(NEWLINE);
  return bytes.toString('utf8', 0, end < 0 ? undefined : end);
}

function bytesAt(folder: Folder, ledger: string, offset: number, length: number): Buffer {
  const { buffer, byteOffset, byteLength } = folder.readRange(ledger, offset, length);
  return Buffer.from(buffer, byteOffset, byteLength);
}
