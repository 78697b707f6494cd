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
    assert.deepEqual(project.events('changed_between_tasks')[0].files, ['src/cart.js']);
    await follow(project);
    assert.equal(project.runJson('tasks.json').final_tree, await project.ports.workTree.snapshot());
  });

  it('waits for a late decision, and runs a test command that has changed since the last verdict', async () => {
    const project = await plan(new TestProject(), 'standard');
    await follow(project, ({ next }) => next.artifact === 'release-readiness.json');
    await project.tool('sdlc_decisions', { question: 'Round up or down?' });
    project.write({ '.rstack/rstack.config.json': { sandbox: { command: 'node --test' } } });
    await project.approve('outside-change:settings');
    await project.approve('release-readiness.json');
    const { run, next } = await project.status();
    assert.deepEqual([run.status, run.testCommand, next.artifact], ['IN_PROGRESS', 'node --test', 'decision:DEC-001']);

    await project.approve('decision:DEC-001', 'To the nearest cent');
    assert.match((await project.tool('sdlc_validate')).text, /PASS[^]*node --test exited with 0[^]*run is done/);
  });
});
