import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { sha256 } from '../core/digest.ts';
import { STATE_FOLDER } from '../core/formats/layout.ts';
import { privateHome } from './private-home.ts';

type Environment = Readonly<Record<string, string | undefined>>;

export interface Locations {
  project: string;
  state: string;
  /** The user's private store. */
  home: string;
  /** This project's part of it. */
  vault: string;
}

export function locate(projectFolder: string, env: Environment): Locations {
  const project = realpathSync.native(projectFolder);
  const home = privateHome(env);
  const name = `${basename(project)
    .replace(/[^\w.-]+/g, '-')
    .slice(0, 40)}-${sha256(project).slice(0, 16)}`;
  return {
    project,
    home,
    state: resolve(project, env.RSTACK_STATE_DIR || STATE_FOLDER),
    vault: join(home, 'projects', name),
  };
}

/** The nearest folder, at or above `start`, that has RStack state or is a repository's top. Else `start` itself. */
export function findProject(start: string, env: Environment): string {
  const privateStores = [privateHome(env), privateHome({})];
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    const state = join(folder, STATE_FOLDER);
    // ~/.rstack is the private store. It does not make the home folder a project.
    if (existsSync(state) && !privateStores.includes(state)) return folder;
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return resolve(start);
  }
}

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}
