import { join } from 'node:path';
import { CACHE } from '../../.ci/code-server.mjs';
import { ensurePackage } from '../../.ci/npm-package.mjs';
import { isAskFile } from '../../src/harness/guard/asks.ts';
import { bash, write } from '../support/hook.js';
import { words } from './content.js';
import { compare, NODE, runCli, runProcess } from './measure.js';

/** The guard as a whole process, beside another guard on the same calls. */
export async function hook(project) {
  const peer = join(ensurePackage(CACHE, 'cc-safety-net', 'cc-safety-net@2.4.5'), 'cc-safety-net');
  await project.approve('plan.md');
  await project.tool('sdlc_build_next');

  const inputOf = (call) => JSON.stringify({ cwd: project.root, hook_event_name: 'PreToolUse', ...call });
  const ours =
    (call, status, ...flags) =>
    async () =>
      (await runCli(project, ['guard', '--host', 'generic', ...flags], { input: inputOf(call), status })).ms;
  let blocked = 0;
  const theirs = (call, denies) => async () => {
    const options = { input: inputOf(call), cwd: project.root, env: project.env };
    const { ms, stdout } = await runProcess(process.execPath, [peer, 'hook', '--coding-cli'], options);
    if (stdout.includes('"deny"') !== denies) throw new Error(`cc-safety-net answered: ${stdout}`);
    return ms;
  };
  const pipeline = bash(`git log --oneline | head -5 && grep -rn "total(" src | sed 's/:/ /' | sort -u; npm test`);
  const guard = {
    'An edit': ours(write('src/cart.js')),
    '`npm test`': ours(bash('npm test')),
    'A pipeline of six commands': ours(pipeline),
    'A write of 20 KB': ours(write('src/cart.js', 'export const total = (items) => items.length;\n'.repeat(450))),
    "A command's result": ours(
      { ...bash('npm test'), hook_event_name: 'PostToolUse', tool_response: words(200) },
      0,
      '--result',
    ),
    'A blocked command, which raises a new request'() {
      // As if each had been answered. A full inbox costs more, since the oldest request must be found.
      const { guard, store } = project.ports;
      store.vault.list('.').filter(isAskFile).forEach(guard.forget);
      return ours(bash(`git reset --hard HEAD~${++blocked}`), 2)();
    },
  };
  const cases = {
    ...guard,
    'cc-safety-net 2.4.5: `npm test`': theirs(bash('npm test'), false),
    'cc-safety-net 2.4.5: a blocked command': theirs(bash('git reset --hard'), true),
  };
  await compare(NODE, cases, {
    rounds: 41,
    targets: Object.fromEntries(Object.keys(guard).map((name) => [name, 1.6])),
  });
}
