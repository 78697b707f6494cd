import { createHash } from 'node:crypto';
import { createReadStream, existsSync, lstatSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Submodule } from '../core/attest/submodules.ts';
import type { FileMode } from '../core/attest/vocabulary.ts';
import { sha256 } from '../core/digest.ts';
import type { Checkout } from '../harness/attest/ports.ts';
import { settledStampFrom, unlessAbsent } from './folder.ts';
import { git, splitNul } from './git.ts';

const READ_WHOLE_BYTES = 1 << 20;
/** git's exit code when there is no such repository, ref or file. */
const NOT_FOUND = 128;

export function openCheckout(project: string, env: NodeJS.ProcessEnv): Checkout {
  const known = new Map<string, { stamp: string; digest: string }>();
  const stat = (path: string) => unlessAbsent(() => lstatSync(join(project, path), { throwIfNoEntry: false }));
  const ask = (args: string[], tolerate?: number[]) =>
    git(['--no-optional-locks', '-c', 'core.fsmonitor=false', ...args], { cwd: project, env, tolerate });

  let trustsModes = process.platform === 'win32' ? Promise.resolve(false) : undefined;

  function modeOf(path: string): FileMode | undefined {
    const stats = stat(path);
    return stats && (stats.isSymbolicLink() ? '120000' : stats.mode & 0o100 ? '100755' : '100644');
  }

  async function submodule(path: string, recorded: string): Promise<Submodule> {
    if (!existsSync(join(project, path, '.git'))) return { commit: recorded, isClean: true };
    const [head, status] = await Promise.all([
      ask(['-C', path, 'rev-parse', 'HEAD']),
      ask(['-C', path, 'status', '--porcelain', '--untracked-files=normal', '--ignore-submodules=none']),
    ]);
    return { commit: head.trim(), isClean: !status };
  }

  function read(path: string, stats = stat(path)): Uint8Array | undefined {
    if (stats?.isSymbolicLink()) return Buffer.from(readlinkSync(join(project, path)));
    return stats?.isFile() ? unlessAbsent(() => readFileSync(join(project, path))) : undefined;
  }

  async function measure(path: string, stats: Stats): Promise<string | undefined> {
    if (stats.isFile() && stats.size > READ_WHOLE_BYTES) {
      const hash = createHash('sha256');
      await pipeline(createReadStream(join(project, path)), hash);
      return hash.digest('hex');
    }
    await new Promise(setImmediate);
    const bytes = read(path, stats);
    return bytes && sha256(bytes);
  }

  return {
    read: (path) => read(path),

    async digest(path) {
      const stats = stat(path);
      if (!stats) return undefined;
      const stamp = settledStampFrom(stats);
      const earlier = known.get(path);
      if (earlier && earlier.stamp === stamp) return earlier.digest;
      const digest = await measure(path, stats);
      if (digest && stamp) known.set(path, { stamp, digest });
      return digest;
    },

    async modes() {
      trustsModes ??= ask(['config', '--bool', 'core.fileMode'], [1]).then((value) => value.trim() !== 'false');
      return (await trustsModes) ? modeOf : () => undefined;
    },

    async submodules() {
      const listing = await ask(['ls-files', '-z', '--stage'], [NOT_FOUND]);
      const found = new Map<string, Submodule>();
      for (const [, commit = '', path = ''] of listing.matchAll(/(?<=^|\0)160000 (\w+) \d\t([^\0]+)/g)) {
        found.set(path, await submodule(path, commit));
      }
      return found;
    },

    async readAt(ref, path) {
      return (await ask(['cat-file', 'blob', '--end-of-options', `${ref}:./${path}`], [NOT_FOUND])) || undefined;
    },

    async changedSince(ref) {
      const base = (await ask(['merge-base', '--end-of-options', ref, 'HEAD'], [1, NOT_FOUND])).trim();
      if (!base) {
        throw new Error(`git finds no history that ${ref} and HEAD share. Check the name, and fetch the full history.`);
      }
      const [committed, status, prefix] = await Promise.all([
        ask(['diff-tree', '-r', '-z', '--name-only', '--relative', '--ignore-submodules=none', base, 'HEAD']),
        ask(['status', '--porcelain', '-z', '--no-renames', '--untracked-files=all', '--', '.']),
        ask(['rev-parse', '--show-prefix']),
      ]);
      // Status gives two letters and a space, then the path from the repository's top.
      const start = 3 + prefix.replace(/\n$/, '').length;
      return { committed: splitNul(committed), uncommitted: splitNul(status).map((entry) => entry.slice(start)) };
    },
  };
}
