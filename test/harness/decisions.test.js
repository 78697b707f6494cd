import assert from 'node:assert/strict';
import { changeRun } from '../../src/harness/state/change.ts';
import { GOAL } from '../support/cart.js';
import { TASK } from '../support/project.js';
import { approvedPlan, claim, withSettings } from './support.js';

describe('decisions', () => {
  it('hold back their stage and later ones until a person decides, and the answer reaches the packet', async () => {
    const project = await approvedPlan();
    await project.tool('sdlc_decisions', { question: 'Which host?', required_before_stage: '09-deployment' });
    await project.tool('sdlc_decisions', { question: 'Round up or to even?' });
    assert.equal((await project.tool('sdlc_dor_check')).status, 'FAIL');
    await project.tool('sdlc_decide', { decision_id: 'DEC-002', resolution: 'To even', resolved_by: 'Tester' });
    assert.deepEqual((await claim(project)).readiness.pending_required, ['DEC-002']);

    await project.approve('decision:DEC-002');
    assert.match((await claim(project)).text, /DEC-002, resolved: To even/);
  });

  it('need a real stage', async () => {
    const project = await approvedPlan();
    const { error } = await project.tool('sdlc_decisions', { question: 'Why?', required_before_stage: 'code' });
    assert.equal(error, 'invalid_required_before_stage');
  });

  it('come after approvals in the claim, and before the budget', async () => {
    const project = await withSettings({ 'budget.json': { run_budget_usd: 0 } }).planned();
    await project.tool('sdlc_decisions', { question: 'Round up?', recommendation: 'Yes' });
    const refusals = [];
    for (const artifact of ['plan.md', 'decision:DEC-001', 'budget-override']) {
      refusals.push((await claim(project)).error);
      await project.approve(artifact);
    }
    assert.deepEqual(refusals, ['approval_required', 'not_ready', 'over_budget']);
    assert.equal((await claim(project)).attempt, 1);
  });
});

describe('questions', () => {
  it("carry the person's answers into the packet", async () => {
    const project = withSettings({});
    await project.tool('sdlc_start', { goal: GOAL });
    assert.equal((await project.tool('sdlc_clarify')).questions.length, 5);
    await project.tool('sdlc_clarify', { answers: ['Prices are in yen'] });
    assert.equal(project.runJson('manifest.json').status, 'CLARIFYING');
    await project.tool('sdlc_plan', { lane: 'quick', approach: 'Change total().' });
    await project.approve('plan.md');
    assert.match((await claim(project)).text, /Prices are in yen/);
  });

  it('cost no attempt, where a block needs a person however many are left', async () => {
    const project = await approvedPlan();
    const stop = (status) => changeRun(project.ports, undefined, (draft) => draft.updateTask({ id: TASK }, { status }));
    await claim(project);
    await stop('NEEDS_CONTEXT');
    await project.approve(`context:${TASK}`, 'Use cents');
    assert.equal((await claim(project)).attempt, 1);
    await stop('BLOCKED');
    assert.equal((await claim(project)).override_artifact, `guardrail-override:${TASK}`);
  });
});
