import assert from 'node:assert/strict';
import { PERSON } from '../../src/core/packet/hand-in.ts';
import { STAGE_IDS } from '../../src/core/run/stages.ts';
import { contractByHand } from '../../src/harness/by-hand.ts';
import { claimNext } from '../../src/harness/claim.ts';
import { validateTask } from '../../src/harness/validation/validate.ts';
import { PLAN } from '../support/cart.js';
import { ARTIFACTS, buildNext, follow, plan, requestsOf, waitsFor } from '../support/lanes.js';
import { TestProject } from '../support/project.js';

const GATES = ['plan.md', 'requirements.json', 'architecture.md', 'release-readiness.json'];
const REQUIREMENTS = 'artifacts/stages/02-requirements/requirements.json';
const tasksOf = (project) => project.runJson('tasks.json').tasks;

describe('lanes', () => {
  it('takes the full lane through all 15 stages and four gates, in files that fit their schemas', async () => {
    const project = await plan(new TestProject(), 'full');
    assert.deepEqual(await follow(project), GATES);
    const completed = project.events('stage_completed');
    assert.deepEqual([...new Set(completed.map(({ stage_id }) => stage_id))].sort(), STAGE_IDS);
    assert.equal(tasksOf(project).length, 8);
    assert.match((await project.cli(['validate', '--schemas'])).stdout, /^\d\d files checked, 0 problems/);
  });

  it('adds a fix task when the release is rejected, and asks again once it has passed', async () => {
    const project = await plan(new TestProject(), undefined);
    await follow(project, waitsFor('release-readiness.json'));
    assert.equal(project.runJson('manifest.json').status, 'IN_PROGRESS');
    await project.reject('release-readiness.json', 'Name the rounding rule');
    assert.match((await project.tool('sdlc_build_next')).text, /009-fix[^]*Name the rounding rule/);
    assert.deepEqual(await follow(project), ['release-readiness.json']);
  });

  it('gates the real requirements, sends them back when rejected, and reopens on an edit', async () => {
    const project = await plan(new TestProject(), 'standard');
    await follow(project, waitsFor('requirements.json'));
    assert.match(JSON.stringify((await project.status()).requests[0].sections), /Ten percent off 1000/);

    await project.reject('requirements.json', 'Say what 100% does');
    const again = await project.tool('sdlc_build_next');
    assert.deepEqual([again.task_id, again.attempt], ['002-requirements', 1]);
    assert.match(again.text, /Say what 100% does/);
    await buildNext(project);
    await project.approve('requirements.json');

    const content = JSON.stringify({ ...ARTIFACTS['02-requirements'], out_of_scope: ['Coupons'] });
    await project.tool('sdlc_spec', { artifact: 'requirements.json', action: 'update', content });
    assert.equal(project.read(project.runPath(REQUIREMENTS)), content);
    assert.deepEqual(await requestsOf(project), ['requirements.json']);
  });

  it('keeps finished work when planned again, and reopens the plan', async () => {
    const project = await plan(new TestProject(), 'standard', { steps: ['Add it', 'Round it'] });
    await follow(project, ({ next }) => next.taskId === '004-implementation-2');
    await project.tool('sdlc_plan', { ...PLAN, steps: ['Cap it', 'Add it'] });
    const steps = tasksOf(project).filter(({ id }) => id.startsWith('004'));
    assert.deepEqual(
      steps.map(({ title, status }) => `${title} ${status}`),
      ['Cap it PENDING', 'Add it PASS'],
    );
    assert.deepEqual(await requestsOf(project), ['plan.md']);
  });

  it('lets a person hand in a testing task that needed no change', async () => {
    const project = await plan(new TestProject(), 'standard');
    await follow(project, ({ next }) => next.taskId === '005-testing');
    await claimNext(project.ports, { agent: PERSON });
    const { verdict } = await validateTask(project.ports, { contract: contractByHand('The tests already cover it.') });
    assert.deepEqual([verdict.status, verdict.issues], ['PASS', []]);
  });

  it('gives no attempt back for a change of lane', async () => {
    const project = await new TestProject().claimed();
    await project.handIn({});
    await project.tool('sdlc_plan', { ...PLAN, lane: 'standard', steps: [] });
    assert.equal(tasksOf(project).find(({ id }) => id === '004-implementation').attempts, 1);
  });

  it("plans the full lane for the enterprise profile, with its packs' frameworks", async () => {
    const files = { '.rstack/rstack.config.json': { profile: 'enterprise-webapp' } };
    const project = await plan(new TestProject({ files, git: false }), undefined);
    assert.match(
      tasksOf(project)
        .find(({ id }) => id === '006-security-review')
        .acceptance_criteria.join(),
      /NIST AI RMF.*42001/,
    );
  });
});
