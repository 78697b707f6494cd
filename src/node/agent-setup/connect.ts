import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Dialect } from '../../core/enforcement/hosts.ts';
import { STATE_FOLDER } from '../../core/formats/layout.ts';
import { installLauncher, launcherPath } from '../hosts/launcher.ts';
import type { NodePorts } from '../ports.ts';
import { partsOf, type Server } from './parts.ts';

/**
 * Gives an agent host the sdlc_* tools and tells it when to use them. Returns the project's files that changed.
 * @param installation The extension's or the package's folder, which holds `dist`.
 */
export function connectHost(ports: NodePorts, host: Dialect, installation: string): string[] {
  installLauncher(ports.locations.home, installation);
  const setup = { server: serverFor(ports, host), installation };
  return partsOf(host).flatMap(([path, part]) => (part.add(join(ports.locations.project, path), setup) ? [path] : []));
}

/** Where it can, the entry names no path of this machine, so that it works for the whole team once committed. */
function serverFor({ locations, env, windows }: NodePorts, host: Dialect): Server {
  const args = ['mcp', '--host', host];
  const launcher = launcherPath(locations.home);
  if (windows) return { command: 'cmd', args: ['/c', launcher, ...args] };
  // Hosts do not pass RSTACK_HOME on to a server.
  if (locations.home !== join(env.HOME ?? homedir(), STATE_FOLDER)) return { command: launcher, args };
  return { command: 'sh', args: ['-c', `exec ~/${STATE_FOLDER}/bin/rstack ${args.join(' ')}`] };
}
