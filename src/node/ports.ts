import { randomUUID } from 'node:crypto';
import { version } from '#version';
import type { Identity, Ports } from '../harness/ports.ts';
import { reportingStore } from '../harness/report/reporting-store.ts';
import { openCheckout } from './checkout.ts';
import { openDisk } from './disk.ts';
import { openFolder } from './folder.ts';
import { openGuardPorts } from './guard/ports.ts';
import { readIdentity } from './identity.ts';
import { openKeys } from './keys.ts';
import { INSTALLATION } from './installation.ts';
import { locate, type Locations } from './locations.ts';
import { openRunCopies } from './run-copies.ts';
import { runCommand } from './shell.ts';
import { openStore } from './store/store.ts';
import { openWebhooks } from './webhooks/outbox.ts';
import { openWorkTree, type SearchableWorkTree } from './work-tree.ts';

export interface NodePorts extends Ports {
  locations: Locations;
  workTree: SearchableWorkTree;
}

/** The ports for one project on this machine. Opening them writes nothing. */
export function openPorts(projectFolder: string, env = process.env): NodePorts {
  const locations = locate(projectFolder, env);
  let identity: Identity | undefined;
  const ports: NodePorts = {
    locations,
    env,
    version,
    disk: openDisk(locations.home, env),
    project: openFolder(locations.project),
    installation: openFolder(INSTALLATION),
    store: reportingStore(openStore(locations.state, locations.vault), openWebhooks(locations, env), () => ports),
    runCopies: openRunCopies(locations),
    workTree: openWorkTree(locations, env),
    checkout: openCheckout(locations.project, env),
    keys: openKeys(locations.home),
    guard: openGuardPorts(locations, env, () => Promise.resolve(ports)),
    runCommand: (request) => runCommand(request, locations.project, env),
    identity: async () => (identity ??= await readIdentity(locations.project, env)),
    now: () => new Date().toISOString(),
    newId: randomUUID,
    windows: process.platform === 'win32',
  };
  return ports;
}
