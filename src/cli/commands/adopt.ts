import { listed } from '../../core/checks/findings.ts';
import { isRefusal } from '../../core/refusal.ts';
import { plural, visible } from '../../core/text.ts';
import { shownPath } from '../../harness/state/files.ts';
import { ADOPTION_FILE, adoptProject } from '../../harness/work/adopt.ts';
import { print, printJson, type Command } from '../command.ts';

export const adopt: Command = {
  usage: 'adopt [--dry-run] [--json]',
  summary: "Observe an existing project's stack, tests, CI and documents",
  options: { 'dry-run': { type: 'boolean' } },
  async run({ ports, options }) {
    const dryRun = options['dry-run'] === true;
    const found = await adoptProject(ports, { dryRun });
    if (isRefusal(found)) throw new Error(found.reason);
    const rows = {
      Stack: found.stack.map(({ name, evidence }) => `${name} (${listed(evidence, 2)})`).join(', '),
      'Test command': found.tests.command,
      'Test files': found.tests.count ? plural(found.tests.count, 'file') : '',
      CI: listed(found.ci.files),
      Documents: listed(found.docs.files),
    };
    const lines = Object.entries(rows).map(([name, value]) => `${name.padEnd(13)} ${value || 'none found'}`);
    const saved = dryRun ? [] : [`Saved in ${shownPath(ports, ports.store.state, ADOPTION_FILE)}.`];
    if (options.json) printJson(found);
    else print(visible([...lines, ...saved].join('\n')));
    return 0;
  },
};
