import { posix } from 'node:path';
import type { FileChange } from '../checks/work.ts';
import { harmOfWriting } from '../guard/rules/protected-paths.ts';

/** Each kind of lock file, and the manifests from which a package manager writes it. */
const LOCKS: readonly (readonly [lock: RegExp, manifest: RegExp])[] = [
  [
    /^(package-lock\.json|npm-shrinkwrap\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/,
    /^(package\.json|pnpm-workspace\.yaml)$/,
  ],
  [/^deno\.lock$/, /^(deno\.jsonc?|package\.json)$/],
  [/^cargo\.lock$/, /^cargo\.toml$/],
  [/^go\.sum$/, /^go\.mod$/],
  [/^(poetry|uv|pdm|pixi|pipfile)\.lock$/, /^(pyproject\.toml|pixi\.toml|pipfile)$/],
  [/^gemfile\.lock$/, /^gemfile$|\.gemspec$/],
  [/^composer\.lock$/, /^composer\.json$/],
  [/^mix\.lock$/, /^mix\.exs$/],
  [/^pubspec\.lock$/, /^pubspec\.yaml$/],
  [/^podfile\.lock$/, /^podfile$/],
  [/^package\.resolved$/, /^package\.swift$/],
  [/^packages\.lock\.json$/, /\.(cs|fs|vb)proj$/],
  [/^gradle\.lockfile$/, /\.gradle(\.kts)?$/],
  [/^flake\.lock$/, /^flake\.nix$/],
  [/^\.terraform\.lock\.hcl$/, /\.tf$/],
];
const VARIABLE_LINE = /^([+-])(?:export )?([A-Z][A-Z0-9_]{0,80})=[^=\n]/gm;

/** The changes to protected files, less each lock file that follows a manifest in or under its folder. */
export function protectedAmong(changes: readonly FileChange[], manifestsAmong = changes): FileChange[] {
  const nameOf = (path: string) => posix.basename(path).toLowerCase();
  const followsManifest = (lock: string) => {
    const manifest = LOCKS.find(([pattern]) => pattern.test(nameOf(lock)))?.[1];
    const folder = lock.slice(0, lock.lastIndexOf('/') + 1);
    return manifest && manifestsAmong.some(({ path }) => path.startsWith(folder) && manifest.test(nameOf(path)));
  };
  return changes.filter(({ path, change }) => harmOfWriting(path) && (change === 'deleted' || !followsManifest(path)));
}

/** Of a secrets file, only the names of the variables that changed are shown. */
export function showableDiff(path: string, diff: string): string {
  if (harmOfWriting(path) !== 'secretFile') return diff;
  const variables = [...diff.matchAll(VARIABLE_LINE)].map(([, sign = '', name = '']) => `${sign}${name}=…`);
  return [...variables, ' Secret values are not shown. Open the file to read them.'].join('\n');
}
