import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HOOK_HOSTS } from '../../src/core/enforcement/hosts.ts';
import { writeHooks } from '../../src/node/hosts/hook-files.ts';
import { installLauncher, launcherPath } from '../../src/node/hosts/launcher.ts';
import { bash, governed } from '../support/hook.js';
import { scratchFolder } from '../support/scratch.js';

const SILENCE = { code: 0, stdout: '', stderr: '' };
const DENIAL = /"permissionDecision":"deny".*publish/;
const PACKAGE = 'lib/node_modules/rstack';

/** A project with Codex's hook, on a machine whose PATH has no Node. */
function machine() {
  const project = governed();
  writeHooks(project.root, 'codex');
  const { command } = JSON.parse(project.read(HOOK_HOSTS.codex.file)).hooks.PreToolUse[0].hooks[0];
  const [bin, programs] = [scratchFolder(), join(scratchFolder(), "Tester's programs")];
  for (const name of ['sh', 'date'])
    symlinkSync(execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim(), join(bin, name));
  const at = (path) => join(programs, path);
  return {
    at,
    home: project.env.RSTACK_HOME,
    push: (PATH = bin) =>
      project.spawn('sh', ['-c', command], {
        input: JSON.stringify(bash('git push')),
        env: { PATH: `${bin}:${PATH}` },
      }),
    status: (path) => project.spawn(process.execPath, [at(`${path}/dist/rstack.cjs`), 'status']),
    install(path) {
      cpSync('dist', at(`${path}/dist`), { recursive: true });
      installLauncher(project.env.RSTACK_HOME, at(path));
    },
    move(from, to) {
      mkdirSync(dirname(at(to)), { recursive: true });
      renameSync(at(from), at(to));
    },
  };
}

describe('the launcher', () => {
  it('is silent for a teammate without RStack, guards while either package is there, and denies on a crash', async () => {
    const { at, home, push, install } = machine();
    assert.deepEqual(await push(), SILENCE);
    for (const path of ['extensions/rstack.rstack-0.1.0', PACKAGE]) install(path);
    rmSync(at(PACKAGE), { recursive: true });
    assert.match((await push()).stdout, DENIAL);
    rmSync(join(home, 'cli'), { recursive: true });
    assert.equal((await push()).code, 2);
  });

  for (const [change, from, to] of [
    ['an update of the extension', 'rstack.rstack-0.1.0-universal', 'rstack.rstack-0.2.0'],
    ['another version of Node', `node/v20.19.0/${PACKAGE}`, `node/v22.1.0/${PACKAGE}`],
  ]) {
    it(`goes on guarding after ${change}`, async () => {
      const { push, install, move } = machine();
      install(from);
      move(from, to);
      assert.match((await push()).stdout, DENIAL);
    });
  }

  it('finds the package under an npm prefix that is on PATH', async () => {
    const { at, push, install, move } = machine();
    install(`old/${PACKAGE}`);
    mkdirSync(at('old/bin'));
    move('old', 'new');
    assert.match((await push(at('new/bin'))).stdout, DENIAL);
  });

  it('stops no call once it finds no installation, says so once, and guards again when one has run', async () => {
    const { push, install, move, status } = machine();
    install('here');
    move('here', 'there');
    const { code, stdout } = await push();
    assert.equal(code, 0);
    assert.deepEqual(Object.keys(JSON.parse(stdout)), ['systemMessage']);
    assert.match(stdout, /guard is off/);
    // The hour may have turned between any two calls, but not twice.
    assert.ok([await push(), await push()].some((reply) => !reply.stdout && !reply.stderr && reply.code === 0));

    await status('there');
    assert.match((await push()).stdout, DENIAL);
  });

  it('runs an updated package from its first command on, and is left alone by any other copy', async () => {
    const { at, home, install, status } = machine();
    const launcher = () => readFileSync(launcherPath(home), 'utf8');
    install(PACKAGE);
    const before = launcher();
    cpSync(at(PACKAGE), at('checkout'), { recursive: true });
    await status('checkout');
    assert.equal(launcher(), before);

    appendFileSync(at(`${PACKAGE}/dist/rstack.cjs`), '// A later build.\n');
    await status(PACKAGE);
    assert.notEqual(launcher(), before);
  });
});
