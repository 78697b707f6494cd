// The real agent clients that `npm run test:hosts` drives. Each is installed once, in the user's cache.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

const CLIENTS = {
  copilot: '@github/copilot@1.0.102',
  codex: '@openai/codex@0.177.4',
  gemini: '@google/gemini-cli@0.72.0',
  pi: '@earendil-works/pi-coding-agent@1.11.0',
};

/** @returns {Record<string, string>} Each client's program. */
export function ensureAgentClients(cache, node) {
  const env = { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` };
  const install = ([name, spec]) => {
    const folder = join(cache, `${name}-${spec.split('@').at(-1)}`);
    const finished = join(folder, 'installed');
    if (!existsSync(finished)) {
      console.error(`Installing ${spec} in ${folder}, once.`);
      mkdirSync(folder, { recursive: true });
      const args = ['install', '--prefix', folder, '--ignore-scripts', '--loglevel=error', spec];
      execFileSync('npm', args, { cwd: folder, env, stdio: 'inherit' });
      writeFileSync(finished, '');
    }
    return [name, join(folder, 'node_modules', '.bin', name)];
  };
  return Object.fromEntries(Object.entries(CLIENTS).map(install));
}
