// All extensions share one thread, and a use case takes as long as its diff or its history is large. So they run here.
import { existsSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import { installLauncher, launcherPath } from '../node/hosts/launcher.ts';
import { INSTALLATION } from '../node/installation.ts';
import { openPorts, type NodePorts } from '../node/ports.ts';
import { privateHome } from '../node/private-home.ts';
import { openLink } from './link.ts';
import { readOutline } from './outline.ts';
import type { UseCases } from './use-cases.ts';

if (!parentPort) throw new Error('The extension runs this as a worker thread.');

const projects = new Map<string, NodePorts>();

const { call } = openLink(parentPort, {
  async runUseCase(folder: string, name: keyof UseCases, ...args: unknown[]) {
    // The tree is filled before the rest is loaded.
    const useCase = name === 'readOutline' ? readOutline : (await import('./use-cases.ts')).USE_CASES[name];
    return (useCase as (ports: NodePorts, ...args: unknown[]) => unknown)(portsOf(folder), ...args);
  },

  /** After an update, hooks should run this version, on this editor's runtime. It installs nothing that was not there. */
  refreshLauncher() {
    const home = privateHome(process.env);
    if (existsSync(launcherPath(home))) installLauncher(home, INSTALLATION);
  },

  /** Unlike being terminated, this runs the exit listeners, which end running tests and release locks. */
  exit: () => process.exit(),
});

function portsOf(folder: string): NodePorts {
  const ports = projects.get(folder) ?? openPorts(folder);
  ports.showLongRead ??= (read) => call('showLongRead', read) as Promise<void>;
  projects.set(folder, ports);
  return ports;
}
