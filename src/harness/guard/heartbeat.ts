import { HOOK_HOST_IDS, HOOK_HOSTS, hookArguments, type HookHost } from '../../core/enforcement/hosts.ts';
import type { Ports, Transaction } from '../ports.ts';
import { readText } from '../state/files.ts';
import { keptText } from './kept.ts';
import type { GatePorts } from './ports.ts';

interface GuardedHost {
  host: HookHost | 'generic';
  title: string;
  /** Its hook file names the guard. Hosts skip the hooks of a folder that they do not trust, so this proves nothing. */
  installed: boolean;
  /** When the guard last heard from it, to the minute. */
  lastSeen?: string;
}

const BEAT_MS = 60_000;
const beatFile = (host: string) => `guard/heard/${host}`;

/** The hosts that have the hook or have called it. */
export function guardedHosts(ports: Ports): GuardedHost[] {
  const known = HOOK_HOST_IDS.map((host) => ({ host, title: HOOK_HOSTS[host].title, installed: hasHook(ports, host) }));
  return [...known, { host: 'generic' as const, title: 'Another host', installed: false }]
    .map((each) => ({ ...each, lastSeen: readText(ports.store.vault, beatFile(each.host)) }))
    .filter(({ installed, lastSeen }) => installed || lastSeen);
}

export function hasHook({ project }: Ports, host: HookHost): boolean {
  return readText(project, HOOK_HOSTS[host].file)?.includes(hookArguments(host)) ?? false;
}

export function recordHeartbeat(ports: GatePorts, host: string): void {
  const sinceLast = Date.parse(ports.now()) - Date.parse(keptText(ports, beatFile(host)));
  if (!(sinceLast >= 0 && sinceLast < BEAT_MS)) ports.guard.keep(beatFile(host), ports.now());
}

export function forgetHeartbeat(tx: Transaction, host: HookHost): void {
  tx.vault.remove(beatFile(host));
}
