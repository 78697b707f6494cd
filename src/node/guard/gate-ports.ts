import { version } from '#version';
import type { GatePorts } from '../../harness/guard/ports.ts';
import { openFolder } from '../folder.ts';
import { locate } from '../locations.ts';
import { openGuardPorts } from './ports.ts';

/** For the hook, which loads the other ports only if a call needs them. */
export function openGatePorts(projectFolder: string, env: NodeJS.ProcessEnv): GatePorts {
  const locations = locate(projectFolder, env);
  return {
    env,
    version,
    project: openFolder(locations.project),
    store: { state: openFolder(locations.state), vault: openFolder(locations.vault) },
    guard: openGuardPorts(locations, env, async () => (await import('../ports.ts')).openPorts(projectFolder, env)),
    now: () => new Date().toISOString(),
    // It only tells apart calls that race, and node:crypto is slow to load.
    newId: () => Math.random().toString(36).slice(2),
  };
}
