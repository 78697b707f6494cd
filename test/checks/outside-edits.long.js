import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { WORKING_DISCOUNT } from '../support/cart.js';
import { buildNext, follow, plan, requestsOf, waitsFor } from '../support/lanes.js';
import { TASK, TestProject } from '../support/project.js';

const KEY = ['AKIA', 'Q3EGRZ7XW2LMN5PT'].join('');
const SKIPPED = { 'test/later.test.js': "import test from 'node:test';\ntest.skip('later', () => {});\n" };
const LEAK = { 'src/aws.js': `export const id = '${KEY}';\n` };
const statusOf = (project) => project.runJson('manifest.json').status;

async function editedBeforeTheClaim(edit) {
  const project = await new TestProject().planned();
  edit(project);
  await project.approve('plan.md');
  await project.tool('sdlc_build_next');
  return project;
}

describe('edits that no task made', () => {
  it('hold a quick run when a check finds something, at no cost until the person sends them back', async () => {
    const project = await editedBeforeTheClaim(({ write }) => write({ ...SKIPPED, ...LEAK }));
    assert.deepEqual((await project.handIn(WORKING_DISCOUNT)).requests, ['outside-edits']);
    const card = JSON.stringify((await project.status()).requests);
    assert.match(card, /src\/aws\.js:1[^]*test\/later\.test\.js:2/);
    assert.ok(!card.includes(KEY));

    await project.reject('outside-edits');
    assert.equal((await project.tool('sdlc_validate')).status, 'FAIL');
    await project.tool('sdlc_build_next');
    rmSync(join(project.root, 'src/aws.js'));
    assert.deepEqual((await project.handIn(WORKING_DISCOUNT, { files_modified: ['src', 'test'] })).requests, [
      'outside-edits',
    ]);
    await project.approve('outside-edits');
    await project.tool('sdlc_validate');
    assert.equal(statusOf(project), 'DONE');
  });

  it('are found in a file that the task changes too', async () => {
    const stub = '// TODO: implement tax\n';
    const project = await editedBeforeTheClaim(({ write, read }) =>
      write({ 'src/cart.js': read('src/cart.js') + stub }),
    );
    const files = { ...WORKING_DISCOUNT, 'src/cart.js': WORKING_DISCOUNT['src/cart.js'] + stub };
    assert.deepEqual((await project.handIn(files)).requests, ['outside-edits']);
  });

  it('include what a task that was never handed in left for the next run', async () => {
    const project = await new TestProject().claimed();
    project.write(SKIPPED);
    await project.claimed();
    assert.deepEqual((await project.handIn(WORKING_DISCOUNT)).requests, ['outside-edits']);
  });

  it('ask nothing when they are clean, were pulled, or are what the person has called their own', async () => {
    const project = new TestProject();
    project.git('switch', '--quiet', '--create', 'upstream');
    project.write(SKIPPED);
    project.commit("A colleague's work");
    project.git('switch', '--quiet', 'main');
    await project.planned();
    project.git('merge', '--quiet', '--ff-only', 'upstream');
    project.write({ 'README.md': 'Discounts are coming.' });
    await project.approve('plan.md');
    await project.tool('sdlc_build_next');
    project.write(LEAK);
    await project.handIn(WORKING_DISCOUNT);
    await project.approve(`undeclared-files:${TASK}`);
    assert.match((await project.tool('sdlc_validate')).text, /PASS[^]*: README\.md changed outside any task/);
  });

  it('are not covered by a release approval, and a rejection adds a fix task', async () => {
    const project = await plan(new TestProject(), 'standard');
    await follow(project, waitsFor('release-readiness.json'));
    assert.equal(project.runJson('release-readiness.json').tree, await project.ports.workTree.snapshot());
    const leading = async () => (await project.status()).requests[0].sections[0].heading;
    assert.equal(await leading(), 'release-readiness.json');
    project.write({
      [project.runPath('release-readiness.json')]: { ...project.runJson('release-readiness.json'), tests: [] },
    });
    assert.match(await leading(), /the report does not say/);
    project.write({ 'src/extra.js': 'export const extra = 1;\n' });
    await project.approve('release-readiness.json');
    assert.match((await project.status()).requests[0].sections.at(-1).body, /\+export const extra/);

    project.write({ 'src/extra.js': 'export const extra = 2;\n' });
    await project.approve('outside-edits');
    assert.deepEqual([statusOf(project), await requestsOf(project)], ['IN_PROGRESS', ['outside-edits']]);
    await project.reject('outside-edits', 'Use the name surcharge');
    assert.match(project.runJson('tasks.json').tasks.at(-1).description, /surcharge[^]*src\/extra\.js/);
    assert.equal((await buildNext(project, { 'src/extra.js': 'export const surcharge = 2;\n' })).status, 'PASS');
    assert.deepEqual(await follow(project), ['release-readiness.json']);
  });
});
