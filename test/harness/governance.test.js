import assert from 'node:assert/strict';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readyTasks } from '../../src/core/run/claim.ts';
import { missingApprovals } from '../../src/core/run/gates.ts';
import { answerRequest, findRequest } from '../../src/harness/answer.ts';
import { askToChangeRun } from '../../src/harness/run-control.ts';
import { changeRun } from '../../src/harness/state/change.ts';
import { viewProject } from '../../src/harness/state/project.ts';
import { GOAL } from '../support/cart.js';
import { requestsOf } from '../support/lanes.js';
import { TASK, TestProject } from '../support/project.js';

const withSettings = (files, env) =>
  new TestProject({
    git: false,
    env,
    files: Object.fromEntries(Object.entries(files).map(([name, value]) => [`.rstack/${name}`, value])),
  });
const claim = (project) => project.tool('sdlc_build_next');

async function approvedPlan(files = {}, env = {}) {
  const project = await withSettings(files, env).planned();
  await project.approve('plan.md');
  return project;
}

/** Edits the ledger by hand, and has the person keep the edit, so that only the audit stands in its way. */
async function editLedger(project, edit) {
  project.write({ [project.runPath('approvals.json')]: edit(project.runJson('approvals.json')) });
  await project.approve('outside-change:run');
}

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

describe('budgets', () => {
  it('stop a claim at the limit of the run', async () => {
    const project = await approvedPlan();
    const cost = { ts: new Date().toISOString(), type: 'cost_recorded', usd: 10 };
    appendFileSync(join(project.root, project.runPath('events.jsonl')), `${JSON.stringify(cost)}\n`);
    assert.match((await claim(project)).text, /\$10.00 of the run budget of \$10.00/);
  });

  it('count other runs towards the day', async () => {
    const project = await approvedPlan({ 'budget.json': { daily_budget_usd: 3 } });
    project.ports.now = () => '2030-05-05T12:00:00.000Z';
    await changeRun(project.ports, undefined, (draft) => draft.event('cost_recorded', { usd: 3 }));
    await project.planned();
    await project.approve('plan.md');
    assert.match((await claim(project)).text, /daily budget/);
    project.ports.now = () => '2030-05-06T12:00:00.000Z';
    assert.equal((await claim(project)).attempt, 1);
  });
});

describe('a run', () => {
  it('is paused and closed only by a person', async () => {
    const project = await approvedPlan();
    await askToChangeRun(project.ports, 'pause');
    assert.equal(project.runJson('manifest.json').paused, undefined);
    await project.approve('pause-run');
    assert.equal((await claim(project)).error, 'run_paused');
    await askToChangeRun(project.ports, 'resume');
    assert.equal((await claim(project)).attempt, 1);

    assert.equal((await project.cli(['close'])).code, 1);
    await askToChangeRun(project.ports, 'close');
    await project.approve('close-run');
    assert.deepEqual([(await claim(project)).error, (await project.status()).next.kind], ['run_ended', 'start']);
  });

  it('lives in RSTACK_STATE_DIR when that is set, with its policy', async () => {
    const files = { 'state/policy.json': { required_approvals: { [TASK]: ['legal'] } } };
    const project = await new TestProject({ git: false, files, env: { RSTACK_STATE_DIR: 'state' } }).planned();
    await project.approve('plan.md');
    await project.approve('legal');
    assert.match((await claim(project)).output_dir, /^state\/runs\//);
    assert.equal(project.has('.rstack'), false);
  });

  it('is migrated from version 1, and keeps the fields that we do not know', async () => {
    const project = await approvedPlan();
    await project.tool('sdlc_decisions', { question: 'Later?', required_before_stage: '09-deployment' });
    const [manifest, plan, decisions] = ['manifest', 'tasks', 'decisions'].map((name) =>
      project.runJson(`${name}.json`),
    );
    project.write({
      [project.runPath('manifest.json')]: { ...manifest, schema_version: undefined, extra: 1 },
      [project.runPath('tasks.json')]: { ...plan, extra: 2, tasks: [{ ...plan.tasks[0], extra: 3 }] },
      [project.runPath('decisions.json')]: { extra: 4, decisions: [{ ...decisions.decisions[0], extra: 5 }] },
    });
    await editLedger(project, ([record]) => [{ ...record, extra: 6 }]);
    await project.tool('sdlc_plan', { approach: 'Once more.' });
    await project.approve('plan.md');
    await project.approve('decision:DEC-001', 'Yes');
    await claim(project);

    const after = ['manifest', 'tasks', 'decisions', 'approvals'].map((name) => project.runJson(`${name}.json`));
    const holders = [after[0], after[1], after[1].tasks[0], after[2], after[2].decisions[0], after[3][0]];
    assert.deepEqual([after[0].schema_version, ...holders.map(({ extra }) => extra)], [2, 1, 2, 3, 4, 5, 6]);
  });
});

describe('tasks', () => {
  it('are offered to claims in order: failed, blocked, fresh', () => {
    const tasks = ['PASS', 'PENDING', 'BLOCKED', 'NEEDS_CONTEXT', 'READY', 'FAIL'].map((status) => ({
      id: status,
      status,
      stage_artifacts: [],
    }));
    assert.deepEqual(
      readyTasks({ plan: { tasks } }).map(({ id }) => id),
      ['FAIL', 'BLOCKED', 'PENDING', 'READY'],
    );
  });

  it('log each retry decision, with its own event', async () => {
    const project = await new TestProject({ git: false, sample: false }).claimed();
    await project.handIn({});
    await claim(project);
    await project.handIn({});
    const logged = project.runLines('events.jsonl').filter(({ type }) => /retry|guardrail/.test(type));
    assert.deepEqual(
      logged.map(({ type, action }) => action ?? type),
      ['retry', 'task_retry_scheduled', 'exhausted', 'task_retry_exhausted', 'guardrail_triggered'],
    );
  });
});
