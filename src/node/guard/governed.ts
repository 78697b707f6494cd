import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { RUNS_FOLDER, STATE_FOLDER } from '../../core/formats/layout.ts';
import { unlessAbsent } from '../folder.ts';
import { findProject } from '../locations.ts';
import { privateHome } from '../private-home.ts';

export interface Governed {
  /** Whose state decides. */
  project: string;
  /** Where its source is for this call: the project itself, or one of its linked worktrees. */
  workRoot: string;
}

/** The governed project that holds `start`. Submodules, nested repositories and linked worktrees belong to it. */
export function findGoverned(start: string, env: NodeJS.ProcessEnv): Governed | undefined {
  for (let from = start; ;) {
    const folder = findProject(from, env);
    const main = mainWorktreeOf(folder);
    // A worktree has the committed settings too. It stands alone once it has runs of its own.
    if (main && hasState(main, env) && !existsSync(join(folder, STATE_FOLDER, RUNS_FOLDER))) {
      return { project: main, workRoot: folder };
    }
    if (hasState(folder, env)) return { project: folder, workRoot: folder };
    if (!existsSync(join(folder, '.git')) || folder === dirname(folder)) return undefined;
    from = dirname(folder);
  }
}

function hasState(folder: string, env: NodeJS.ProcessEnv): boolean {
  const state = resolve(folder, env.RSTACK_STATE_DIR || STATE_FOLDER);
  return existsSync(state) && ![privateHome(env), privateHome({})].includes(state);
}

function mainWorktreeOf(folder: string): string | undefined {
  const link = join(folder, '.git');
  if (!unlessAbsent(() => statSync(link, { throwIfNoEntry: false }))?.isFile()) return undefined;
  const gitDir = resolve(folder, /^gitdir: *(.*\S)/.exec(readFileSync(link, 'utf8'))?.[1] ?? '.');
  const common = unlessAbsent(() => resolve(gitDir, readFileSync(join(gitDir, 'commondir'), 'utf8').trim()));
  return common && basename(common) === '.git' ? dirname(common) : undefined;
}
