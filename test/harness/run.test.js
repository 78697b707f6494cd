import assert from 'node:assert/strict';
import { readyTasks } from '../../src/core/run/claim.ts';
import { askToChangeRun } from '../../src/harness/run-control.ts';
import { bareProject, TASK, TestProject } from '../support/project.js';
import { approvedPlan, claim, editLedger } from './support.js';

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
    const project = await new TestProject({ git: false, files, env: { RSTACK_STATE_DIR: 'state' } }).approved();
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
    const project = await bareProject().claimed();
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
