import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { contract, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { TestProject } from '../support/project.js';
import { scratchFolder } from '../support/scratch.js';

describe('the CLI from npm pack', () => {
  it('installs with no dependencies, and takes a run to DONE outside the checkout', async () => {
    const prefix = scratchFolder();
    const npm = (...args) => execFileSync('npm', [...args, '--loglevel=error'], { encoding: 'utf8' });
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
  });
});
