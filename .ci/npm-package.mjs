import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Installs `name@version` in the cache, once. Returns the folder of its programs. */
export function ensurePackage(cache, label, spec) {
  const folder = join(cache, `${label}-${spec.split('@').at(-1)}`);
  const finished = join(folder, 'installed');
  if (!existsSync(finished)) {
    console.error(`Installing ${spec} in ${folder}, once.`);
    mkdirSync(folder, { recursive: true });
    const args = ['install', '--prefix', folder, '--ignore-scripts', '--loglevel=error', spec];
    execFileSync('npm', args, { cwd: folder, stdio: 'inherit' });
    writeFileSync(finished, '');
  }
  return join(folder, 'node_modules', '.bin');
}
