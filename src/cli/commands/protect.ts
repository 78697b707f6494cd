import { DIALECTS, HOOK_HOST_IDS, hookHostNamed, type Dialect, type HookHost } from '../../core/enforcement/hosts.ts';
import { isRefusal } from '../../core/refusal.ts';
import { askToRemoveHooks } from '../../harness/guard/remove-hooks.ts';
import { connectedFiles } from '../../node/agent-setup/disconnect.ts';
import { diagnose, diagnosisAsText } from '../../node/hosts/doctor.ts';
import { protectHosts } from '../../node/hosts/protect.ts';
import { report, textOption, UsageError, type Command, type Invocation } from '../command.ts';
import { requirePerson } from '../terminal.ts';
import { approve } from './answer.ts';

const CHOICES = `${HOOK_HOST_IDS.join(', ')} or all`;

export const protect: Command = {
  usage: 'protect --host HOST[,HOST] | protect --remove [--host HOST]',
  summary: `Install the hook for ${CHOICES}. Removing it needs a person at a terminal`,
  options: { host: { type: 'string' }, remove: { type: 'boolean' } },
  async run(invocation) {
    const { ports, options } = invocation;
    const hosts = hostsNamed(textOption(invocation, 'host') ?? (options.remove ? 'all' : ''));
    if (!options.remove) {
      const hooks = await protectHosts(ports, hosts);
      report(invocation, hooks.join('\n'), { hooks });
      return 0;
    }
    return remove(invocation, hosts);
  },
};

export const disconnect: Command = {
  usage: 'disconnect [--host HOST[,HOST]]',
  summary: "Take RStack's hook, tools and instructions out of the agents' files. Needs a person at a terminal",
  options: { host: { type: 'string' } },
  run(invocation) {
    const named = textOption(invocation, 'host') ?? 'all';
    const hosts = named === 'all' ? DIALECTS : named === 'generic' ? ([named] as const) : hostsNamed(named);
    return remove(invocation, hosts, connectedFiles(invocation.ports.project.root, hosts));
  },
};

async function remove(invocation: Invocation, hosts: readonly Dialect[], connected?: string[]): Promise<number> {
  requirePerson(invocation);
  const request = await askToRemoveHooks(invocation.ports, hosts, connected);
  if (isRefusal(request)) throw new Error(request.reason);
  return approve.run({ ...invocation, args: [request.artifact] });
}

export const doctor: Command = {
  usage: 'doctor [--json]',
  summary: 'Try each hook, show which hosts are really guarded, and say how to fix the rest',
  async run(invocation) {
    const checks = await diagnose(invocation.ports);
    const ok = checks.every(({ status }) => status !== 'problem');
    report(invocation, checks.map(diagnosisAsText).join('\n'), { ok, checks });
    return ok ? 0 : 1;
  },
};

export function hostsNamed(list: string): HookHost[] {
  if (list === 'all') return HOOK_HOST_IDS;
  return list.split(',').map((name) => {
    const host = hookHostNamed(name.trim());
    if (!host) throw new UsageError(`--host must be ${CHOICES}.`);
    return host;
  });
}
