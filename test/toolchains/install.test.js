import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { contract, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { bash } from '../support/hook.js';
import { AT_A_TERMINAL, TestProject } from '../support/project.js';
import { scratchFolder } from '../support/scratch.js';

const npm = (...args) => execFileSync('npm', [...args, '--loglevel=error'], { encoding: 'utf8' });

describe('the CLI from npm pack', () => {
  it('installs with no dependencies, takes a run to DONE, and blocks no agent once it is uninstalled', async () => {
    const prefix = scratchFolder();
    const tarball = npm('pack', '--pack-destination', prefix).trim().split('\n').at(-1);
    npm('install', '--global', '--offline', '--prefix', prefix, join(prefix, tarball));
    assert.ok(existsSync(join(prefix, 'lib/node_modules/rstack/dist/THIRD-PARTY-NOTICES.txt')));

    const project = new TestProject();
    const rstack = async (...args) => {
      const { code, stdout, stderr } = await project.spawn(join(prefix, 'bin/rstack'), args);
      assert.equal(code, 0, stderr);
      return stdout;
    };
    const tool = (name, input = {}) => rstack('tool', name, JSON.stringify(input));
    await tool('sdlc_start', { goal: GOAL });
    await tool('sdlc_plan', { lane: 'quick', ...PLAN });
    await project.approve('plan.md');
    await tool('sdlc_build_next');
    project.write(WORKING_DISCOUNT);
    await tool('sdlc_validate', { builder: contract() });
    assert.equal(JSON.parse(await rstack('status', '--json')).status, 'DONE');
    await tool('sdlc_dashboard');
    await rstack('verify');

    await rstack('init', '--host', 'codex');
    const { command } = JSON.parse(project.read('.codex/hooks.json')).hooks.PreToolUse[0].hooks[0];
    const hook = () => project.spawn('sh', ['-c', command], { input: JSON.stringify(bash('git push')) });
    assert.match((await hook()).stdout, /"deny"/);
    npm('uninstall', '--global', '--prefix', prefix, 'rstack');
    const { code, stdout } = await hook();
    assert.deepEqual([code, Object.keys(JSON.parse(stdout))], [0, ['systemMessage']]);

    const [, launcher] = /with: (.*) disconnect/.exec(stdout);
    assert.equal((await project.spawn('python3', ['-c', AT_A_TERMINAL, 'yes', launcher, 'disconnect'])).code, 0);
    assert.deepEqual(['.codex', 'AGENTS.md'].filter(project.has), []);
  });
});

describe('a global install from a git URL', () => {
  // A small package with the same last step, since RStack's own build takes a minute and needs the registry.
  it("outlives npm's temporary clone, also when it is repeated", () => {
    const files = {
      'package.json': {
        name: 'small',
        version: '1.0.0',
        bin: 'small.js',
        scripts: { prepare: 'node git-install.mjs' },
      },
      'small.js': '#!/usr/bin/env node\nconsole.log("installed");',
      'git-install.mjs': readFileSync('.ci/git-install.mjs'),
    };
    const [{ root }, prefix] = [new TestProject({ sample: false, files }), scratchFolder()];
    for (const time of ['first', 'second']) {
      npm('install', '--global', '--offline', '--prefix', prefix, `git+file://${root}`);
      assert.equal(execFileSync(join(prefix, 'bin/small'), { encoding: 'utf8' }), 'installed\n', time);
    }
  });
});
