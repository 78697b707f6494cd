import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE } from '../../.ci/code-server.mjs';
import { ensurePackage } from '../../.ci/npm-package.mjs';
import { isAskFile } from '../../src/harness/guard/asks.ts';
import { bash, requestIn, told, withSavedState, write } from '../support/hook.js';
import { words } from './content.js';
import { compare, NODE, runCli, runProcess } from './measure.js';

const CONFIG = '.rstack/rstack.config.json';

/** The guard as a whole process, beside another guard on the same calls. */
export async function hook(project) {
  const peer = join(ensurePackage(CACHE, 'cc-safety-net', 'cc-safety-net@2.4.5'), 'cc-safety-net');
  const inputOf = (call) => JSON.stringify({ cwd: project.root, hook_event_name: 'PreToolUse', ...call });
  const ours =
    (call, status, ...flags) =>
    async () =>
      (await runCli(project, ['guard', '--host', 'generic', ...flags], { input: inputOf(call), status })).ms;
  const theirs = (call, denies) => async () => {
    const options = { input: inputOf(call), cwd: project.root, env: project.env };
    const { ms, stdout } = await runProcess(process.execPath, [peer, 'hook', '--coding-cli'], options);
    if (stdout.includes('"deny"') !== denies) throw new Error(`cc-safety-net answered: ${stdout}`);
    return ms;
  };
  const { guard, store } = project.ports;
  /** As if each earlier request had been answered. A full inbox costs more, since the oldest must be found. */
  const raising = (call) => () => {
    store.vault.list('.').filter(isAskFile).forEach(guard.forget);
    return ours(call, 2)();
  };
  const measure = (cases) => compare(NODE, cases, { rounds: 41, target: 1.6 });
  const edit = write('src/cart.js');

  await withSavedState(project);
  await measure({ 'A write with no task claimed, which offers Pause': raising(edit) });

  await project.approve('plan.md');
  await project.tool('sdlc_build_next');
  const pipeline = bash(`git log --oneline | head -5 && grep -rn "total(" src | sed 's/:/ /' | sort -u; npm test`);
  const result = { ...bash('npm test'), hook_event_name: 'PostToolUse', tool_response: words(200) };
  const reset = bash('git reset --hard HEAD~1');
  await measure({
    'An edit': ours(edit),
    '`npm test`': ours(bash('npm test')),
    'A pipeline of six commands': ours(pipeline),
    'A write of 20 KB': ours(write('src/cart.js', 'export const total = (items) => items.length;\n'.repeat(450))),
    "A command's result": ours(result, 0, '--result'),
    'A blocked command, which raises a new request': raising(reset),
  });
  await measure({
    async 'An approved command, which spends its approval'() {
      await project.approve(requestIn(await told(project, reset)));
      await withSavedState(project);
      return ours(reset)();
    },
    'The first call after a change to the run'() {
      store.vault.list('guard/state').forEach((name) => guard.forget(`guard/state/${name}`));
      return ours(bash('ls'))();
    },
  });
  const peers = {
    'cc-safety-net 2.4.5: `npm test`': theirs(bash('npm test'), false),
    'cc-safety-net 2.4.5: a blocked command': theirs(reset, true),
  };
  await compare(NODE, peers, { rounds: 21 });

  // The default budget. A stricter setting holds without an approval.
  const config = project.read(CONFIG);
  rmSync(join(store.vault.root, 'guard/calls'), { recursive: true });
  project.write({ [CONFIG]: {} });
  while (!(await told(project, edit)));
  await withSavedState(project);
  await measure({ 'An edit over the budget, which raises a new request': raising(edit) });
  project.write({ [CONFIG]: config });
}
