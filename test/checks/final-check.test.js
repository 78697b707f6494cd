import assert from 'node:assert/strict';
import { BROKEN_DISCOUNT, WORKING_DISCOUNT } from '../support/cart.js';
import { buildNext, follow, plan } from '../support/lanes.js';
import { TestProject } from '../support/project.js';

describe('the final check', () => {
  it('adds a fix task when the tests broke after the last verdict, and does not take that failure as old', async () => {
    const project = await plan(new TestProject(), 'standard');
    await follow(project, ({ next }) => next.artifact === 'release-readiness.json');
    project.write(BROKEN_DISCOUNT);
    await project.approve('release-readiness.json');
    await project.tool('sdlc_validate');
    assert.equal(project.runJson('manifest.json').status, 'IN_PROGRESS');
    assert.match(project.runJson('tasks.json').tasks.at(-1).description, /ten percent off/);

    assert.equal((await buildNext(project, { 'README.md': 'Not a fix.' })).status, 'FAIL');
    assert.equal((await buildNext(project, { 'src/cart.js': WORKING_DISCOUNT['src/cart.js'] })).status, 'PASS');
    assert.deepEqual(project.runLines('events.jsonl').find(({ type }) => type === 'changed_between_tasks').files, [
      'src/cart.js',
    ]);
    await follow(project);
    assert.equal(project.runJson('tasks.json').final_tree, await project.ports.workTree.snapshot());
  });
});
