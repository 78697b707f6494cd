import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { STATE_FOLDER } from '../../core/formats/layout.ts';
import { unlessAbsent } from '../folder.ts';
import { findRepository, readIfThere } from './repository.ts';

/** What tools leave behind, even in a project that has no .gitignore. */
const NEVER_SOURCE = [
  STATE_FOLDER,
  ...['node_modules', '.nyc_output', '.eslintcache', '*.tsbuildinfo', '.gradle', '.DS_Store'],
  ...['.venv', '__pycache__', '*.egg-info', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.tox', '.coverage'],
  ...['.phpunit.result.cache', '.phpunit.cache'],
];

/** Folders that hold build output when they stand beside such a file. */
const BUILD_OUTPUT: Record<string, RegExp> = {
  target: /^(Cargo\.toml|pom\.xml)$/,
  build: /^build\.gradle(\.kts)?$/,
  _build: /^mix\.exs$/,
  deps: /^mix\.exs$/,
  bin: /\.(cs|fs|vb)proj$/,
  obj: /\.(cs|fs|vb)proj$/,
};

/** Ours, and the user's rules that git would not find from the project's folder. */
export function excludeRules(project: string): string {
  const repository = findRepository(project);
  const rules = repository ? [readIfThere(join(repository.gitDir, 'info', 'exclude'))] : [];
  for (let folder = project; repository && folder !== repository.top; folder = dirname(folder)) {
    const lines = readIfThere(join(dirname(folder), '.gitignore')).split(/\r?\n/);
    rules.push(...lines.filter((line) => !/\/./.test(line.replace(/^\*\*\//, ''))));
  }
  return [...rules, ...NEVER_SOURCE].join('\n');
}

/** Tells whether a new file lies in build output or in a Python environment. */
export function generatedFilter(project: string): (path: string) => boolean {
  const known = new Map([['', false]]);
  function liesInGenerated(path: string): boolean {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf('/')));
    const generated = known.get(folder) ?? (liesInGenerated(folder) || isGenerated(folder));
    known.set(folder, generated);
    return generated;
  }
  function isGenerated(folder: string): boolean {
    const name = folder.slice(folder.lastIndexOf('/') + 1);
    if (name.includes('env')) return existsSync(join(project, folder, 'pyvenv.cfg'));
    if (!Object.hasOwn(BUILD_OUTPUT, name)) return false;
    const siblings = unlessAbsent(() => readdirSync(join(project, folder, '..'))) ?? [];
    return siblings.some((sibling) => BUILD_OUTPUT[name]?.test(sibling));
  }
  return liesInGenerated;
}
