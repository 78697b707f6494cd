import assert from 'node:assert/strict';
import { answerRequest } from '../../src/harness/answer.ts';
import { WORKING_DISCOUNT } from '../support/cart.js';
import { TestProject } from '../support/project.js';

const missingAtClaim = async (project) => (await project.tool('sdlc_build_next')).missing_approvals;

describe('gates', () => {
  it('lets an agent ask for an approval, never give it', async () => {
    const project = await new TestProject().planned();
    const asked = await project.tool('sdlc_approve', { artifact: 'plan.md', status: 'APPROVED', approver: 'Tester' });
    assert.equal(asked.status, 'PENDING');
    assert.deepEqual(await missingAtClaim(project), ['plan.md']);
    assert.deepEqual(project.runJson('approvals.json'), []);
  });

  it('lets an agent ask for express mode, never choose it', async () => {
    const project = await new TestProject().planned({ mode: 'express' });
    assert.deepEqual(await missingAtClaim(project), ['plan.md']);
    await project.approve('express-mode');
    assert.equal((await project.tool('sdlc_build_next')).attempt, 1);
  });

  it("keeps a secret in the goal out of the run's id, which receipts and notifications carry", async () => {
    const { run_id } = await new TestProject().tool('sdlc_start', { goal: 'replace token=0a1b2c3d4e5f' });
    assert.match(run_id, /-replace-token-redacted$/);
  });

  it('offers no empty plan for approval, and asks for a new one', async () => {
    const project = await new TestProject().planned();
    project.write({ [project.runPath('plan.md')]: '\n' });
    const { requests, next } = await project.status();
    assert.deepEqual([requests, next.tool, await missingAtClaim(project)], [[], 'sdlc_plan', ['plan.md']]);
  });

  it('refuses an answer to bytes that have since changed', async () => {
    const project = await new TestProject().planned();
    const [{ artifact, digest }] = (await project.status()).requests;
    await project.tool('sdlc_plan', { lane: 'quick', approach: 'Something else.' });
    assert.equal(
      (await answerRequest(project.ports, { artifact, digest, approved: true, channel: 'card' })).code,
      'stale',
    );
    assert.deepEqual(project.runJson('approvals.json'), []);
  });

  it('shows a new plan against the one that was rejected, with the reason', async () => {
    const project = await new TestProject().planned();
    await project.reject('plan.md', 'Round down');
    await project.tool('sdlc_plan', { lane: 'quick', approach: 'Use Math.floor.' });
    const [diff, reason] = (await project.status()).requests[0].sections;
    assert.deepEqual([diff.heading, reason.body], ['Changed in plan.md since you rejected it', 'Round down']);
    assert.match(diff.body, /^\+> Use Math\.floor\.$/m);
  });

  it('reopens when the plan is edited, even in mid-task, and leads with the diff', async () => {
    const project = await new TestProject().claimed();
    const plan = project.runPath('plan.md');
    project.write({
      [plan]: `${project.read(plan)}Also drop the tests.\n`,
      [project.runPath('specs/plan.md')]: project.read(plan),
    });
    assert.deepEqual((await project.handIn(WORKING_DISCOUNT)).missing_approvals, ['plan.md']);
    const [first] = (await project.status()).requests[0].sections;
    assert.equal(first.form, 'diff');
    assert.match(first.body, /^\+Also drop the tests\.$/m);
  });

  it("sends a rejected plan back, and carries the person's comment into the packet", async () => {
    const project = await new TestProject().planned();
    await project.reject('plan.md', 'Round half to even');
    const { requests, next } = await project.status();
    assert.deepEqual([requests, next.tool], [[], 'sdlc_plan']);
    await project.tool('sdlc_plan', { lane: 'quick', approach: 'Round half to even.' });
    await project.approve('plan.md');
    assert.match((await project.tool('sdlc_build_next')).text, /plan.md, rejected: Round half to even/);
  });

  it('stays shut on a damaged ledger, names the line, and overwrites nothing', async () => {
    const project = await new TestProject().planned();
    const [{ artifact, digest }] = (await project.status()).requests;
    const ledger = project.runPath('approvals.json');
    project.write({ [ledger]: '[\n{"id": ' });
    const answer = await answerRequest(project.ports, { artifact, digest, approved: true, channel: 'card' });
    assert.match(answer.reason, /approvals\.json:2/);
    assert.equal((await project.tool('sdlc_build_next')).attempt, undefined);
    assert.equal(project.read(ledger), '[\n{"id": ');
  });
});
