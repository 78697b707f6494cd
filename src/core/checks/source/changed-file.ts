import type { ChangedFile } from '../work.ts';
import { languageOf } from './paths.ts';

const LARGEST_SCANNED_BYTES = 16 << 20;
/** The first bytes of zip, gzip, bzip2, xz, zstd and 7z. */
const ARCHIVE = /^(504b0304|1f8b|425a68|fd377a58|28b52ffd|377abcaf)/;

/** A file's bytes as the text that checks read. Without bytes, it was too large for the snapshot. */
export function asText(path: string, bytes: Uint8Array | undefined): { text: string } & Pick<ChangedFile, 'opaque'> {
  if (!bytes || bytes.length > LARGEST_SCANNED_BYTES) return { text: '', opaque: 'large' };
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = buffer.toString('hex', 0, 4);
  if (ARCHIVE.test(start)) return { text: '', opaque: 'archive' };
  if (/^(fffe|feff)/.test(start)) {
    return { text: new TextDecoder(start.startsWith('ff') ? 'utf-16le' : 'utf-16be').decode(buffer) };
  }
  // Code with a NUL in it is still code, whatever git makes of it.
  if (!buffer.includes(0) || languageOf(path)) return { text: new TextDecoder().decode(buffer) };
  return { text: (buffer.toString('latin1').match(/[ -~]{12,}/g) ?? []).join('\n'), opaque: 'binary' };
}
