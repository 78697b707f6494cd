import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { stampOf, unlessAbsent } from '../folder.ts';

export const readIfThere = (path: string): string => unlessAbsent(() => readFileSync(path, 'utf8')) ?? '';

/** The repository that holds a folder, found without starting git: status and the hook ask on every call. */
export function findRepository(start: string): { top: string; gitDir: string } | undefined {
  for (let top = start; ; top = dirname(top)) {
    const marker = join(top, '.git');
    const found = statSync(marker, { throwIfNoEntry: false });
    if (found?.isDirectory()) return { top, gitDir: marker };
    if (found) return { top, gitDir: resolve(top, readIfThere(marker).replace('gitdir:', '').trim()) };
    if (top === dirname(top)) return undefined;
  }
}

export function currentBranch(project: string): string | undefined {
  const repository = findRepository(project);
  const head = repository && readIfThere(join(repository.gitDir, 'HEAD'));
  if (!head) return undefined;
  const branch = /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? 'HEAD';
  if (branch !== '.invalid') return branch;
  // The reftable format leaves this stand-in in the file, and only git can read the real HEAD.
  const { stdout, error } = spawnSync('git', [`--git-dir=${repository.gitDir}`, 'branch', '--show-current'], {
    encoding: 'utf8',
    windowsHide: true,
  });
  return error ? undefined : stdout.trim() || 'HEAD';
}

/** Differs whenever HEAD's reflog does. Undefined where git keeps no file for it. */
export function reflogStamp(project: string): string | undefined {
  const repository = findRepository(project);
  return repository && stampOf(join(repository.gitDir, 'logs', 'HEAD'));
}
