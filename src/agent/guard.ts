import { STATE_FOLDER } from '../core/formats/layout.ts';
import type { Guard } from './host.ts';

const HARNESS_ONLY = [STATE_FOLDER, '.git'];

/** Keeps writes out of RStack's and git's own folders, and puts every shell command to the person. */
export function askingGuard(allowsCommand: (command: string) => Promise<boolean>): Guard {
  return async (action) => {
    if (action.kind === 'shell') {
      return (await allowsCommand(action.command))
        ? undefined
        : 'The person did not allow this command. Go on without it.';
    }
    const folder = action.path.split('/').find((part) => HARNESS_ONLY.includes(part.toLowerCase()));
    return action.kind === 'write' && folder ? `Files under ${folder} are not yours to change.` : undefined;
  };
}
