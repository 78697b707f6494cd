import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const made = [];

export function scratchFolder() {
  made.push(realpathSync(mkdtempSync(join(tmpdir(), 'rstack-test-'))));
  return made.at(-1);
}

export function removeScratchFolders() {
  for (const folder of made.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Strings and buffers are written as they are, anything else as JSON. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(root, path), isRaw ? content : JSON.stringify(content, null, 2));
  }
}

/** Resolves to the first truthy result of `probe`. */
export async function eventually(what, probe, timeoutMs = 30_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(25)) {
    const result = await probe();
    if (result) return result;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}
