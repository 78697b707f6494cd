import assert from 'node:assert/strict';
import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, governed, told, withSavedState, write } from '../support/hook.js';
import { TestProject } from '../support/project.js';

const POLICY = '.rstack/policy.json';
const denying = (rule) => ({ [POLICY]: { guard: { deny: [rule] } } });

describe("the guard's saved state", () => {
  it('lapses with a new rule, even one of the same size under the old modification time', async () => {
    const project = await withSavedState(governed(denying('aaa')));
    const file = join(project.root, POLICY);
    const { atime, mtime } = statSync(file);
    project.write(denying('pwd'));
    utimesSync(file, atime, mtime);
    assert.match(await told(project, bash('pwd')), /denies "pwd"/);
  });

  it('lapses with a file that was not there', async () => {
    const project = await withSavedState(governed());
    project.write(denying('pwd'));
    assert.match(await told(project, bash('pwd')), /denies "pwd"/);
  });

  it('lapses when a run opens, and when its task is claimed', async () => {
    const project = await withSavedState(new TestProject({ files: { '.rstack/.gitignore': '' } }));
    await project.planned();
    assert.match(await told(project, write('src/cart.js')), /no task is claimed/);
    await project.approve('plan.md');
    await project.tool('sdlc_build_next');
    assert.equal(await told(project, write('src/cart.js')), '');
  });

  it('names the next step as it is now, after an answer and after a switch of branch', async () => {
    const project = new TestProject();
    project.git('branch', 'other');
    project.commit('Move on');
    await project.planned();
    const refusal = async () => told(await withSavedState(project), write('src/cart.js'));
    assert.match(await refusal(), /Next: Approve the plan/);
    await project.approve('plan.md');
    assert.match(await refusal(), /Next: Build 001-change/);
    await project.tool('sdlc_build_next');
    await project.handIn({}, { status: 'FAIL' });
    assert.match(await refusal(), /Next: Retry 001-change/);
    project.git('switch', '--quiet', '--create', 'same-commit');
    assert.match(await refusal(), /Next: Retry 001-change/);
    project.git('switch', '--quiet', 'other');
    assert.match(await refusal(), /Next: Review: Go on with the run on another branch/);
  });

  it('is worked out again if it is damaged', async () => {
    const project = await withSavedState(governed(denying('pwd')));
    const folder = join(project.ports.locations.vault, 'guard/state');
    for (const name of readdirSync(folder)) writeFileSync(join(folder, name), '{"state":');
    assert.match(await told(project, bash('pwd')), /denies "pwd"/);
  });
});
