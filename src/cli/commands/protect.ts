import { HOOK_HOST_IDS, hookHostNamed, type HookHost } from '../../core/enforcement/hosts.ts';
import { isRefusal } from '../../core/refusal.ts';
import { askToRemoveHooks } from '../../harness/guard/remove-hooks.ts';
import { diagnose, diagnosisAsText } from '../../node/hosts/doctor.ts';
import { protectHosts } from '../../node/hosts/protect.ts';
import { report, textOption, UsageError, type Command } from '../command.ts';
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
    requirePerson(invocation);
    const request = await askToRemoveHooks(ports, hosts);
    if (isRefusal(request)) throw new Error(request.reason);
    return approve.run({ ...invocation, args: [request.artifact] });
  },
};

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
