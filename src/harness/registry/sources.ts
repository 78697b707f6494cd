import { join } from 'node:path';
import type { Origin } from '../../core/registry/vocabulary.ts';
import type { Ports } from '../ports.ts';

export interface SourceFolder {
  root: string;
  origin: Origin;
  governed: boolean;
  /** The folders in it that its host reads. */
  parts: readonly string[];
}

const OUR_PARTS = ['agents', 'skills', 'prompts', 'plugins'];
const SHARED_FOLDERS = { '.claude': ['agents', 'skills', 'commands'], '.agents': ['skills'] };
const PROJECT_FOLDERS = { '.github': ['agents', 'skills', 'prompts'], ...SHARED_FOLDERS };
const USER_FOLDERS = { '.copilot': ['agents', 'skills'], ...SHARED_FOLDERS };

/** Where additions are found, nearest first. */
export function sourceFolders({ project, store, disk }: Ports): SourceFolder[] {
  const under = (base: string, origin: Origin, folders: Record<string, string[]>) =>
    Object.entries(folders).map(([name, parts]) => ({ root: join(base, name), origin, governed: false, parts }));
  return [
    { root: store.state.root, origin: 'project', governed: true, parts: OUR_PARTS },
    ...under(project.root, 'project', PROJECT_FOLDERS),
    { root: disk.privateHome, origin: 'user', governed: true, parts: OUR_PARTS },
    ...under(disk.userHome, 'user', USER_FOLDERS),
  ];
}
