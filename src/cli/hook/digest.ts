// Stands in for core/digest.ts in the hook's bundle. The hook digests a few lines, and loading node:crypto takes ten
// times as long as that.
import { sha256 as digestOf } from '@noble/hashes/sha2.js';

export function sha256(content: string | Uint8Array): string {
  return Buffer.from(digestOf(Buffer.from(content))).toString('hex');
}
