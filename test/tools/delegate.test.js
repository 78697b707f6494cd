import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { runWorkers } from '../../src/agent/workers.ts';
import { agentHost } from '../support/agent-host.js';
import { GOAL, WORKING_DISCOUNT } from '../support/cart.js';
import { TASK, TestProject } from '../support/project.js';
import { eventually } from '../support/scratch.js';
import { call, say, ScriptedModel, writes } from '../support/scripted-model.js';

const lending = (project, model) => ({
  workers:
    async () =>
    (...job) =>
      runWorkers(agentHost(project, model), ...job),
});

/** Plays a host's reviewer, which fills in the call that its packet ends with. */
async function relay(project, status, meanwhile = () => {}) {
  const { text } = await project.tool('sdlc_delegate', { agent: 'validator', task: TASK });
  const { verdict, ...job } = JSON.parse(/^\{"agent".*/m.exec(text)[0]);
  meanwhile();
  const defects = status === 'FAIL' ? verdict.defects : [];
  return project.tool('sdlc_delegate', { ...job, verdict: { ...verdict, status, defects } });
}

describe('sdlc_delegate', () => {
  it('runs eight workers with fresh contexts, no more at once than asked, and outlives one that fails', async () => {
    const project = new TestProject({ git: false });
    let [active, most] = [0, 0];
    const model = new ScriptedModel([], {
      async otherwise({ prompt }) {
        most = Math.max(most, ++active);
        await eventually('the other workers', () => most >= 4);
        await sleep(5);
        active--;
        const jobs = prompt.match(/job-\d/g).join();
        if (jobs === 'job-2') throw new Error('Response got filtered.');
        return say(`Saw ${jobs}`);
      },
    });
    const tasks = Array.from({ length: 8 }, (_, index) => ({
      task: `job-${index}`,
      ...(index % 2 ? { agent: 'validator', tools: ['write'] } : { agent: 'builder', tools: ['read'] }),
    }));
    const { text, results } = await project.tool('sdlc_delegate', { tasks, concurrency: 4 }, lending(project, model));
    assert.equal(most, 4);
    assert.deepEqual(
      results.map(({ status }) => status),
      ['DONE', 'DONE', 'ERROR', ...Array(5).fill('DONE')],
    );
    assert.match(text, /# Worker 8, validator: DONE\n\nSaw job-7\n/);
    assert.ok(model.requests.every(({ tools }) => !tools.includes('write_file')));
  });

  it("builds a run's task through its gate, a review and the harness's checks", async () => {
    const project = await new TestProject().planned();
    const submits = call('submit_work', { status: 'PASS', summary: 'Added the discount and its test.' });
    const model = new ScriptedModel([[...writes(WORKING_DISCOUNT), submits]]);
    const delegate = () => project.tool('sdlc_delegate', { agent: 'backend', task: TASK }, lending(project, model));
    assert.match((await delegate()).text, /REFUSED\n\n001-change waits for a person to approve plan.md/);
    await project.approve('plan.md');
    assert.match((await delegate()).text, /backend: PASS[^]*the run is done/);
    assert.equal(project.runJson(`tasks/${TASK}/validator-code.json`).model, 'scripted/model');
  });

  it("hands back packets where there is no model, and the host's reviewer's verdict counts", async () => {
    const project = await new TestProject().approved();
    const reviewing = { agent: 'validator', task: TASK };
    assert.equal((await project.tool('sdlc_delegate', reviewing)).error, 'task_not_claimed');
    const building = await project.tool('sdlc_delegate', { agent: 'builder', task: TASK });
    assert.match(building.text, /nothing was run[^]*# Task 001-change[^]*Next: Finish 001-change/);

    project.write(WORKING_DISCOUNT);
    const { text } = await project.tool('sdlc_delegate', reviewing);
    assert.match(text, /Read-only[^]*^\+ {2}return Math.round/m);
    assert.doesNotMatch(text, /validator-code/);
    const failed = await relay(project, 'FAIL');
    assert.match(failed.text, /Recorded the code reviewer's FAIL/);
    assert.equal((await relay(project, 'PASS')).error, 'verdict_stands');
    assert.match((await project.handIn(WORKING_DISCOUNT)).text, /FAIL[^]*one entry for each defect/);
  });

  it('takes a PASS from any host, on the files that were reviewed, and never as an independent review', async () => {
    const review_policy = { required_validators: ['code'], fallback_behavior: 'ask_user' };
    const project = await new TestProject({ files: { '.rstack/policy.json': { review_policy } } }).claimed();
    assert.equal((await relay(project, 'PASS', () => project.write(WORKING_DISCOUNT))).error, 'stale_review');
    await relay(project, 'PASS');
    assert.deepEqual((await project.handIn(WORKING_DISCOUNT)).requests, [`independence-waiver:${TASK}`]);
    const [{ sections }] = (await project.status()).requests;
    assert.match(JSON.stringify(sections[0]), /relayed this code review.*what you checked/);

    const { text } = await project.tool('sdlc_delegate', { agent: 'validator', task: TASK });
    const [, path, outline] = /save this as (\S+),.*\n\n```json\n(.*)/.exec(text);
    project.write({ [path]: outline.replaceAll('<PASS or FAIL>', 'PASS').replace('<none or retry_builder>', 'none') });
    const { status, checks } = await project.handIn(WORKING_DISCOUNT);
    const bases = checks.filter(({ name }) => name === 'review_code').map(({ basis }) => basis);
    assert.deepEqual([status, bases], ['PASS', ['unverified', 'claimed']]);
  });

  it('says what is wrong with a request before any worker starts', async () => {
    const project = await new TestProject().planned();
    const job = { agent: 'builder', task: TASK };
    await assert.rejects(project.tool('sdlc_delegate', { agent: 'builder' }), /either agent and task, or tasks/);
    await assert.rejects(project.tool('sdlc_delegate', { tasks: Array(9).fill(job) }), /more than 8/);
    assert.match((await project.tool('sdlc_delegate', { ...job, agent: 'build' })).text, /builder/);
    assert.equal((await project.tool('sdlc_delegate', { tasks: [job, job] })).error, 'task_given_twice');
  });
});

describe('sdlc_orchestrate', () => {
  it('gives the rules, the goal and the next action, and starts nothing', async () => {
    const project = new TestProject({ git: false });
    const { text } = await project.tool('sdlc_orchestrate', { goal: GOAL });
    assert.match(text, new RegExp(`sdlc_build_next[^]*${GOAL}[^]*Next: .*sdlc_start`));
    assert.ok(!project.has('.rstack'));
  });
});
