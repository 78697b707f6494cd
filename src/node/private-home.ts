import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { STATE_FOLDER } from '../core/formats/layout.ts';

/** The user's private store. It has a file of its own because bin.ts must load nothing more. */
export function privateHome(env: Readonly<Record<string, string | undefined>>): string {
  return resolve(env.RSTACK_HOME || join(homedir(), STATE_FOLDER));
}
