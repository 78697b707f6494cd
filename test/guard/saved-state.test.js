import assert from 'node:assert/strict';
import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, told, write } from '../support/hook.js';
import { TestProject } from '../support/project.js';
import { eventually } from '../support/scratch.js';

const POLICY = '.rstack/policy.json';
const denying = (rule) => ({ [POLICY]: { guard: { deny: [rule] } } });
const savedFiles = ({ ports }) => ports.store.vault.list('guard/state');

/** Calls the hook until it has saved what it knows, which it does not while the files are brand new. */
async function withSavedState(project) {
  await eventually('the state to be saved', async () => {
    assert.equal(await told(project, bash('ls')), '');
    return savedFiles(project).length;
  });
  return project;
}

describe("the guard's saved state", () => {
  it('lapses with a new rule, even one of the same size under the old modification time', async () => {
    const project = await withSavedState(new TestProject({ git: false, files: denying('aaa') }));
    const file = join(project.root, POLICY);
    const { atime, mtime } = statSync(file);
    project.write(denying('pwd'));
    utimesSync(file, atime, mtime);
    assert.match(await told(project, bash('pwd')), /denies "pwd"/);
  });

  it('lapses with a file that was not there', async () => {
    const project = await withSavedState(new TestProject({ git: false, files: { '.rstack/.gitignore': '' } }));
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

  it('is worked out again if it is damaged', async () => {
    const project = await withSavedState(new TestProject({ git: false, files: denying('pwd') }));
    const folder = join(project.ports.locations.vault, 'guard/state');
    for (const name of readdirSync(folder)) writeFileSync(join(folder, name), '{"state":');
    assert.match(await told(project, bash('pwd')), /denies "pwd"/);
  });
});
