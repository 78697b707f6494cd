import { isRefusal } from '../../core/refusal.ts';
import { PROFILES } from '../../core/run/vocabulary.ts';
import { initProject } from '../../harness/init.ts';
import { connectHost } from '../../node/agent-setup/connect.ts';
import { protectHosts } from '../../node/hosts/protect.ts';
import { report, textOption, UsageError, type Command } from '../command.ts';
import { hostsNamed } from './protect.ts';

export const init: Command = {
  usage: `init [--profile ${PROFILES.join('|')}] [--host HOST[,HOST]]`,
  summary: "Write the settings files that are missing. With --host, give that agent RStack's hook and tools",
  options: { profile: { type: 'string' }, host: { type: 'string' } },
  async run(invocation) {
    const given = textOption(invocation, 'profile');
    const profile = PROFILES.find((name) => name === given);
    if (given !== undefined && !profile) throw new UsageError(`--profile must be one of ${PROFILES.join(', ')}.`);
    const { ports } = invocation;
    const named = textOption(invocation, 'host');
    // A generic host is wired to the hook by its own code.
    const hooked = named === undefined || named === 'generic' ? [] : hostsNamed(named);
    const written = await initProject(ports, profile);
    if (isRefusal(written)) throw new Error(written.reason);
    const hooks = hooked.length ? await protectHosts(ports, hooked) : [];
    const connected = (named === 'generic' ? (['generic'] as const) : hooked).flatMap((host) =>
      connectHost(ports, host, ports.installation.root),
    );
    const lines = [
      ...written.map((path) => `Wrote ${path}`),
      ...hooks,
      ...connected.map((path) => `Added RStack's ${path.endsWith('.md') ? 'instructions' : 'tools'} to ${path}`),
    ];
    report(invocation, lines.join('\n') || 'The settings files are all there. Nothing was changed.', {
      written,
      hooks,
      connected,
    });
    return 0;
  },
};
