import { PROFILES } from '../../core/run/vocabulary.ts';
import { initProject } from '../../harness/init.ts';
import { print, textOption, UsageError, type Command } from '../command.ts';

export const init: Command = {
  usage: `init [--profile ${PROFILES.join('|')}]`,
  summary: 'Write the settings files that are missing. It overwrites nothing',
  options: { profile: { type: 'string' } },
  async run(invocation) {
    const given = textOption(invocation, 'profile');
    const profile = PROFILES.find((name) => name === given);
    if (given !== undefined && !profile) throw new UsageError(`--profile must be one of ${PROFILES.join(', ')}.`);
    const written = await initProject(invocation.ports, profile);
    print(
      written.map((path) => `Wrote ${path}`).join('\n') || 'The settings files are all there. Nothing was changed.',
    );
    return 0;
  },
};
