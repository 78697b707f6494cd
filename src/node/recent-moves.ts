import { spawnSync } from 'node:child_process';
import type { Move } from '../core/run/branching.ts';
import { findRepository } from './snapshots/repository.ts';

const MOST_MOVES = 500;

/** HEAD's reflog, newest first. It waits for git, since requests are derived under the lock. */
export function recentMoves(project: string, env: NodeJS.ProcessEnv): Move[] {
  const repository = findRepository(project);
  if (!repository) return [];
  const log = ['log', '--walk-reflogs', '--no-show-signature', `--max-count=${MOST_MOVES}`, '--format=%H %gs'];
  const { stdout, error } = spawnSync('git', [`--git-dir=${repository.gitDir}`, ...log, 'HEAD', '--'], {
    env,
    encoding: 'utf8',
    windowsHide: true,
  });
  return error
    ? []
    : [...stdout.matchAll(/^(\w+) (.*)/gm)].map(([, commit = '', subject = '']) => ({ commit, subject }));
}
