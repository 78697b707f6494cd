// The real agent clients that `npm run test:hosts` drives. Each is installed once, in the user's cache.
import { join } from 'node:path';
import { ensurePackage } from './npm-package.mjs';

const CLIENTS = {
  copilot: '@github/copilot@1.0.102',
  codex: '@openai/codex@0.182.0',
  gemini: '@google/gemini-cli@0.72.0',
  pi: '@earendil-works/pi-coding-agent@1.12.0',
};

/** @returns {Record<string, string>} Each client's program. */
export function ensureAgentClients(cache) {
  const install = ([name, spec]) => [name, join(ensurePackage(cache, name, spec), name)];
  return Object.fromEntries(Object.entries(CLIENTS).map(install));
}
