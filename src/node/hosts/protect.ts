import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { HOOK_HOST_IDS, HOOK_HOSTS, type HookHost } from '../../core/enforcement/hosts.ts';
import { GITIGNORE } from '../../core/formats/layout.ts';
import type { NodePorts } from '../ports.ts';
import { hooksAreCurrent, writeHooks } from './hook-files.ts';
import { installLauncher } from './launcher.ts';

/** What each host needs from the person before it runs a project's hook. It says nothing when it skips one. */
export const TO_ACTIVATE: Record<HookHost, string> = {
  copilot: 'Trust this folder, in VS Code and in the Copilot CLI.',
  claude: 'Start a new session in this folder.',
  codex: 'Trust this project, then accept the hook in /hooks.',
  gemini: 'Trust this folder, then start a new session.',
  cursor: 'Trust this workspace.',
  pi: 'Trust this project when Pi asks, or start it with --approve.',
};

/** Installs the hook for these hosts, and returns a line to show for each. The caller has the person's consent. */
export async function protectHosts(ports: NodePorts, hosts: readonly HookHost[]): Promise<string[]> {
  const { project, store, locations, installation } = ports;
  // Throws on a file that cannot be read, before any is changed.
  for (const host of hosts) hooksAreCurrent(project.root, host);
  installLauncher(locations.home, installation.root);
  // The hook is silent in a folder with no state.
  if (store.state.size('.gitignore') === undefined)
    await store.transact((tx) => tx.state.write('.gitignore', GITIGNORE));
  return hosts.map((host) => {
    const { title, file } = HOOK_HOSTS[host];
    return `${title}: ${writeHooks(project.root, host) ? 'added the hook to' : 'the hook is in'} ${file}. ${TO_ACTIVATE[host]}`;
  });
}

/** Hosts that have left a folder in the project or the user's home, or whose program is on PATH. */
export function hostsInUse({ project, env }: NodePorts): HookHost[] {
  const folders = [project.root, env.HOME ?? env.USERPROFILE ?? project.root];
  const path = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return HOOK_HOST_IDS.filter((host) =>
    [...folders.map((folder) => join(folder, `.${host}`)), ...path.map((folder) => join(folder, host))].some(
      existsSync,
    ),
  );
}
