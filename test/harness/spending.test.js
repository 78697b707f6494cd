import assert from 'node:assert/strict';
import { changeRun } from '../../src/harness/state/change.ts';
import { approvedPlan, claim } from './support.js';

describe('budgets', () => {
  it('stop a claim at the limit of the run', async () => {
    const project = await approvedPlan();
    const cost = { ts: new Date().toISOString(), type: 'cost_recorded', usd: 10 };
    project.appendToEvents(`${JSON.stringify(cost)}\n`);
    assert.match((await claim(project)).text, /\$10.00 of the run budget of \$10.00/);
  });

  it('count other runs towards the day', async () => {
    const project = await approvedPlan({ 'budget.json': { daily_budget_usd: 3 } });
    project.ports.now = () => '2030-05-05T12:00:00.000Z';
    await changeRun(project.ports, undefined, (draft) => draft.event('cost_recorded', { usd: 3 }));
    await project.approved();
    assert.match((await claim(project)).text, /daily budget/);
    project.ports.now = () => '2030-05-06T12:00:00.000Z';
    assert.equal((await claim(project)).attempt, 1);
  });
});
