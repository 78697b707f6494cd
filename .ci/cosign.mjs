// cosign is a verifier that we did not write, for testing receipts. It is installed once, in the user's cache.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from './code-server.mjs';

const VERSION = '3.0.4';

export function ensureCosign() {
  const prefix = join(CACHE, `cosign-${VERSION}`);
  const program = join(prefix, 'bin', 'cosign');
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', `cosign=${VERSION}`];
  if (!existsSync(program)) execFileSync('micromamba', create, { stdio: 'inherit' });
  return program;
}
