import assert from 'node:assert/strict';
import { answerRequest, findRequest } from '../../src/harness/answer.ts';
import { requestsOf } from '../support/lanes.js';
import { approvedPlan, claim, editLedger, withSettings } from './support.js';

describe('the ledger in use', () => {
  it('explains a poisoned history, reports it once, and lets a person restart it', async () => {
    const project = await approvedPlan();
    await editLedger(project, ([record]) => [record, record]);
    assert.deepEqual(
      [(await claim(project)).missing_approvals, (await claim(project)).error],
      [['plan.md'], 'approval_required'],
    );
    assert.equal(project.events('approval_audit_failed').length, 1);
    assert.match((await project.status()).requests[0].reason, /its id was used before/);

    await project.approve('plan.md');
    assert.equal((await claim(project)).attempt, 1);
    assert.deepEqual(
      [project.runJson('approvals.json').length, project.events('approval_history_restarted').length],
      [3, 1],
    );
  });

  it('is not shut for good by an answer from a fast clock', async () => {
    const project = await withSettings({}).planned();
    const { digest } = await findRequest(project.ports, 'plan.md');
    const fast = { ...project.ports, now: () => new Date(Date.now() + 300_000).toISOString() };
    await answerRequest(fast, { artifact: 'plan.md', digest, approved: false, channel: 'card' });
    await project.approve('plan.md');
    assert.equal((await claim(project)).attempt, 1);
  });

  it('signs approvals when there is a key, and disregards one that was altered', async () => {
    const project = await approvedPlan({}, { RSTACK_APPROVAL_SIGNING_KEY: 'key' });
    assert.deepEqual(await requestsOf(project), []);
    await editLedger(project, ([record]) => [{ ...record, approver: 'Another' }]);
    assert.match((await project.status()).requests[0].reason, /not signed/);
  });
});
