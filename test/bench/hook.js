import { join } from 'node:path';
import { CACHE } from '../../.ci/code-server.mjs';
import { ensurePackage } from '../../.ci/npm-package.mjs';
import { bash, write } from '../support/hook.js';
import { compare, NODE, runCli, runProcess } from './measure.js';

/** The guard as a whole process, beside another guard on the same calls. */
export async function hook(project) {
  const peer = join(ensurePackage(CACHE, 'cc-safety-net', 'cc-safety-net@2.4.5'), 'cc-safety-net');
  await project.approve('plan.md');
  await project.tool('sdlc_build_next');

  const inputOf = (call) => JSON.stringify({ cwd: project.root, hook_event_name: 'PreToolUse', ...call });
  const ours = (call, status) => async () =>
    (await runCli(project, ['guard', '--host', 'generic'], { input: inputOf(call), status })).ms;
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
    'A blocked command, which commits a request': ours(bash('git reset --hard'), 2),
  };
  const cases = {
    ...guard,
    'cc-safety-net 2.4.5: `npm test`': theirs(bash('npm test'), false),
    'cc-safety-net 2.4.5: a blocked command': theirs(bash('git reset --hard'), true),
  };
  await compare(NODE, cases, {
    rounds: 15,
    targets: Object.fromEntries(Object.keys(guard).map((name) => [name, 1.6])),
  });
}
