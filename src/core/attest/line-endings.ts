import { sha256 } from '../digest.ts';

/** The digest of a text file with LF line endings. Undefined for what git takes as binary, and so never converts. */
export function textDigest(bytes: Uint8Array): string | undefined {
  // Latin-1 maps each byte to one character and back, whatever the file's real encoding.
  const text = Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '\n');
  return /[\0\r]/.test(text) ? undefined : sha256(Buffer.from(text, 'latin1'));
}
