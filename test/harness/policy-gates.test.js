import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { missingApprovals } from '../../src/core/run/gates.ts';
import { findRequest } from '../../src/harness/answer.ts';
import { changeRun } from '../../src/harness/state/change.ts';
import { viewProject } from '../../src/harness/state/project.ts';
import { TASK } from '../support/project.js';
import { approvedPlan, claim, withSettings } from './support.js';

describe('policy gates', () => {
  const policies = [
    [{ required_approvals: { [TASK]: ['legal'] } }, ['legal']],
    [
      {
        required_approvals: {
          '004-implementation': ['legal'],
          '08-testing': ['qa'],
          '002-requirements': ['owner'],
          other: ['no'],
        },
      },
      ['legal', 'qa', 'owner'],
    ],
    [{ required_stage_approvals: { '07-code': ['security'], '09-deployment': ['ops'] } }, ['security', 'ops']],
    [{ approvals: { every_stage: true } }, ['stage-approval:07-code', 'stage-approval:08-testing']],
    [{ enforce_in_express: true }, ['plan.md']],
  ];
  for (const [policy, gates] of policies) {
    it(`holds ${JSON.stringify(policy)} in express mode`, async () => {
      const project = await withSettings({ 'policy.json': policy }).planned({ mode: 'express' });
      await project.approve('express-mode');
      assert.deepEqual((await claim(project)).missing_approvals, gates);
    });
  }

  it('gives the gate of a stage that the lane lacks to the task that comes next', async () => {
    const project = withSettings({ 'policy.json': { required_stage_approvals: { '04-planning': ['owner'] } } });
    await project.tool('sdlc_start', { goal: 'add a discount' });
    await project.tool('sdlc_plan', { lane: 'standard', approach: 'In total().' });
    const run = await viewProject(project.ports, undefined, (loaded) => loaded.run);
    assert.deepEqual(
      run.plan.tasks.filter((task) => missingApprovals(run, task).includes('owner')).map(({ id }) => id),
      ['003-architecture'],
    );
  });

  it('gates a task with no stage on its own id', async () => {
    const project = await approvedPlan({ 'policy.json': { approvals: { every_stage: true } } });
    await changeRun(project.ports, undefined, (draft) => draft.updateTask({ id: TASK }, { stage_artifacts: [] }));
    assert.deepEqual((await claim(project)).missing_approvals, [`stage-approval:${TASK}`]);
  });

  it('takes an approval from managers only', async () => {
    const project = await withSettings({ 'policy.json': { managers: ['lead@example.com'] } }).planned();
    await assert.rejects(project.approve('plan.md'), /Only lead@example.com may approve/);
    project.ports.identity = async () => ({ name: 'Lead', email: 'LEAD@example.com' });
    await project.approve('plan.md');
    assert.equal((await claim(project)).attempt, 1);
  });

  it('refuses a sign-off when there are several runs and no pin', async () => {
    const project = await approvedPlan();
    await project.planned();
    rmSync(join(project.root, '.rstack/session.json'));
    assert.equal((await findRequest(project.ports, 'plan.md')).code, 'ambiguous_run');
  });
});
