import assert from 'node:assert/strict';
import { BROKEN_DISCOUNT, contract, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { ARTIFACTS, follow, plan, requestsOf, waitsFor } from '../support/lanes.js';
import { TASK, TestProject } from '../support/project.js';

const SKIPPED = { 'test/later.test.js': "import test from 'node:test';\ntest.skip('later', () => {});\n" };
const tasksOf = (project) => project.runJson('tasks.json').tasks;
const objection = (retry_recommendation) => ({
  ...{ task_id: TASK, validator: 'reviewer', status: 'FAIL', checks: [], retry_recommendation },
  issues: [{ name: 'rounding', evidence: 'It rounds the wrong way.' }],
});

describe('a careless builder', () => {
  it('that edits before it claims is judged on those edits', async () => {
    const project = await new TestProject().planned();
    project.write(BROKEN_DISCOUNT);
    await project.approve('plan.md');
    await project.tool('sdlc_build_next');
    const { issues } = await project.handIn(BROKEN_DISCOUNT);
    assert.deepEqual(
      issues.map(({ name }) => name),
      ['tests_pass'],
    );
    await project.tool('sdlc_build_next');
    assert.equal((await project.handIn(WORKING_DISCOUNT)).status, 'PASS');
  });

  it('that starts afresh does not hide what it left', async () => {
    const project = await new TestProject().claimed();
    await project.handIn(SKIPPED);
    await project.tool('sdlc_start', { goal: GOAL });
    await project.claimed();
    assert.match(project.read(project.runPath('plan.md')), /Unfinished work[^]*test\/later\.test\.js/);
    assert.match((await project.handIn({ ...WORKING_DISCOUNT, ...SKIPPED })).text, /FAIL[^]*no_silent_skips/);
  });

  it('gets no attempts back from a new express run', async () => {
    const project = new TestProject({ files: { '.rstack/policy.json': { allow_express: true } }, sample: false });
    await project.approve('outside-change:settings');
    await project.planned({ mode: 'express' });
    for (const attempt of [1, 2]) {
      assert.equal((await project.tool('sdlc_build_next')).attempt, attempt);
      await project.handIn({});
    }
    assert.equal((await project.tool('sdlc_start', { goal: GOAL, mode: 'express' })).mode, 'interactive');
  });

  it('leaves no question behind when it plans again, and the card says what each answer means', async () => {
    const project = await new TestProject().claimed();
    project.write({ 'notes.txt': 'Whose?' });
    await project.handIn(WORKING_DISCOUNT);
    assert.equal((await project.status()).requests[0].labels.approve, 'They are mine');
    await project.tool('sdlc_plan', { ...PLAN, lane: 'standard' });
    assert.deepEqual(await requestsOf(project), ['plan.md']);
  });

  it("cannot shed a reviewer's block by changing lane", async () => {
    const project = await new TestProject().claimed();
    project.write({ [project.runPath(`tasks/${TASK}/validator-code.json`)]: objection('block') });
    await project.handIn(WORKING_DISCOUNT);
    await project.tool('sdlc_plan', { ...PLAN, lane: 'standard', steps: [] });
    const approved = await follow(project, waitsFor('review-code:004-implementation'));
    assert.ok(approved.includes('guardrail-override:004-implementation'), approved.join());
  });

  it("cannot answer a reviewer's question itself", async () => {
    const project = await new TestProject().claimed();
    project.write({ [project.runPath(`tasks/${TASK}/validator-code.json`)]: objection('ask_user') });
    await project.handIn(WORKING_DISCOUNT);
    await project.tool('sdlc_clarify', { answers: ['It is fine'] });
    await project.tool('sdlc_build_next');
    assert.deepEqual((await project.handIn(WORKING_DISCOUNT)).requests, [`review-code:${TASK}`]);
  });

  it('goes on once with an answer that it relays, which the verdict shows, and then needs the person', async () => {
    const project = await new TestProject().claimed();
    const askAndAnswer = async (answer) => {
      await project.handIn({}, { status: 'BLOCKED', summary: 'Which way does it round?' });
      const { waiting } = await project.tool('sdlc_clarify', { answers: [answer] });
      await project.tool('sdlc_build_next');
      return [waiting, tasksOf(project)[0].status];
    };
    assert.deepEqual(await askAndAnswer('Down'), [[], 'IN_PROGRESS']);
    assert.deepEqual(await askAndAnswer('Up'), [[TASK], 'NEEDS_CONTEXT']);
    assert.deepEqual((await project.status()).requests[0].options, ['Up']);
    await project.approve(`context:${TASK}`, 'To the nearest cent');
    assert.equal((await project.tool('sdlc_build_next')).attempt, 1);
    assert.match((await project.handIn(WORKING_DISCOUNT)).text, /PASS[^]*answer_relayed.*Down/);
  });

  it('cannot avoid a required review by not naming its harness', async () => {
    const review_policy = { require_cross_harness_review: true, fallback_behavior: 'block' };
    const project = await new TestProject({ files: { '.rstack/policy.json': { review_policy } } }).claimed();
    assert.deepEqual((await project.handIn(WORKING_DISCOUNT)).requests, [`independence-waiver:${TASK}`]);
  });

  it('cannot pass off what it broke before the claim as old failures', async () => {
    const files = { '.rstack/rstack.config.json': { sandbox: { enabled: false } } };
    const project = await new TestProject({ files }).planned();
    project.write(BROKEN_DISCOUNT);
    await follow(project, ({ next }) => next.kind === 'build');
    await project.tool('sdlc_build_next');
    assert.deepEqual((await project.handIn({ 'README.md': 'Discounts.' })).requests, [`red-tests:${TASK}`]);
  });

  it('can hand in neither the example nor the code as its requirements', async () => {
    const project = await plan(new TestProject(), 'standard');
    await project.approve('plan.md');
    assert.match((await project.tool('sdlc_build_next')).text, /Ten percent off 1000 is 900/);
    const path = project.runPath('artifacts/stages/02-requirements/requirements.json');
    const stage_summaries = [{ ...contract().memory_summary, stage_id: '02-requirements' }];
    const check = (files_modified) =>
      project.tool('sdlc_validate', { builder: contract({ files_modified, stage_summaries }), dry_run: true });

    project.write({ [path]: { functional: [{ id: 'FR-1', description: '<text>' }] } });
    assert.match((await check([])).text, /FAIL[^]*placeholder <text>/);
    project.write({ [path]: ARTIFACTS['02-requirements'], ...WORKING_DISCOUNT });
    const { requests } = await check(['requirements.json', ...Object.keys(WORKING_DISCOUNT)]);
    assert.deepEqual(requests, ['code-changes:002-requirements']);
  });

  it('needs no contract where the settings say so', async () => {
    const files = { '.rstack/rstack.config.json': { guardrails: { requireBuilderContract: false } } };
    const project = await new TestProject({ files }).planned();
    await follow(project, ({ next }) => next.kind === 'build');
    await project.tool('sdlc_build_next');
    project.write(WORKING_DISCOUNT);
    assert.match((await project.tool('sdlc_validate')).text, /: PASS[^]*There is no .*builder\.json/);
    assert.deepEqual(tasksOf(project)[0].touched, Object.keys(WORKING_DISCOUNT));
  });

  it('cannot plan a begun fix away, may find nothing to fix, and has a late edit named', async () => {
    const project = await plan(new TestProject(), 'standard', { start: { mode: 'express' } });
    await follow(project, waitsFor('release-readiness.json'));
    await project.reject('release-readiness.json', 'Is it rounded?');
    await project.tool('sdlc_build_next');
    await project.tool('sdlc_plan', { ...PLAN, steps: [] });
    assert.equal(tasksOf(project).at(-1).id, '009-fix');

    await project.approve('plan.md');
    const asked = await project.tool('sdlc_validate', { builder: contract({ files_modified: [] }) });
    assert.deepEqual(asked.requests, ['no-change:009-fix']);
    await project.approve('no-change:009-fix');
    assert.equal((await project.tool('sdlc_validate')).status, 'PASS');

    project.write({ 'README.md': 'One more tweak.' });
    await project.approve('release-readiness.json');
    await project.approve('outside-edits');
    const final = project.runLines('events.jsonl').findLast(({ type }) => type === 'final_check');
    assert.match(final.reason, /README\.md changed after the work that the release approval covers/);
    assert.deepEqual(await requestsOf(project), []);
  });
});
