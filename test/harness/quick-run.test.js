import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { BROKEN_DISCOUNT, contract, WORKING_DISCOUNT } from '../support/cart.js';
import { requestsOf } from '../support/lanes.js';
import { OVERRIDE, TASK, TestProject } from '../support/project.js';

const taskOf = async (project) => (await project.status()).run.tasks[0];

describe('a quick run', () => {
  it('fails a false "all passing", hands the real failure to the retry, and ends DONE with evidence', async () => {
    const project = await new TestProject().claimed();
    assert.equal((await project.handIn(BROKEN_DISCOUNT)).status, 'FAIL');
    assert.match((await project.tool('sdlc_build_next')).text, /attempt 2 of 2[^]*ten percent off[^]*990/);
    assert.equal((await project.handIn(WORKING_DISCOUNT)).status, 'PASS');

    assert.equal(project.runJson('manifest.json').status, 'DONE');
    const commands = project.runLines('evidence.jsonl').filter(({ kind }) => kind === 'command');
    assert.deepEqual(
      commands.map(({ evidence }) => evidence.exit_code),
      [1, 0],
    );
    assert.match(project.read(commands[0].evidence.output), /990/);
    assert.equal(project.runJson(`tasks/${TASK}/attempts/1/validation.json`).status, 'FAIL');
    assert.doesNotMatch(project.git('status', '--porcelain', '-uall', '.rstack'), /runs|session/);
  });

  it('is named as set aside when another is started', async () => {
    const project = new TestProject({ git: false });
    const first = await project.tool('sdlc_start', { goal: 'one' });
    assert.doesNotMatch(first.text, /unfinished/);
    const second = await project.tool('sdlc_start', { goal: 'two' });
    assert.ok(second.text.includes(`${first.run_id} is unfinished`));
  });

  it('never runs what the builder lists under tests_run', async () => {
    const project = await new TestProject().claimed();
    await project.handIn(WORKING_DISCOUNT, { tests_run: ['touch ran'] });
    assert.equal(project.has('ran'), false);
  });

  it('fails junk evidence', async () => {
    const project = await new TestProject().claimed();
    assert.match((await project.handIn(WORKING_DISCOUNT, { tests_run: [{}] })).text, /FAIL[^]*tests_run/);
  });

  it('fails work that changed nothing', async () => {
    const project = await new TestProject().claimed();
    assert.match((await project.handIn({})).text, /FAIL[^]*files_modified_nonempty/);
  });

  it('reads builder.json when it is given no contract', async () => {
    const project = await new TestProject().claimed();
    const builder = contract({ task_id: TASK, risks: [], next_steps: [] });
    project.write({ ...WORKING_DISCOUNT, [project.runPath(`tasks/${TASK}/builder.json`)]: builder });
    assert.equal((await project.tool('sdlc_validate')).status, 'PASS');
  });

  it('charges nothing for handing in no contract, and completes a short one', async () => {
    const project = await new TestProject().claimed();
    project.write(WORKING_DISCOUNT);
    const refused = await project.tool('sdlc_validate');
    assert.deepEqual([refused.error, (await taskOf(project)).status], ['missing_contract', 'IN_PROGRESS']);

    const files_modified = Object.keys(WORKING_DISCOUNT);
    const builder = { status: 'PASS', summary: 'Added the discount.', files_modified, tests_run: [] };
    const tried = await project.tool('sdlc_validate', { builder: { ...builder, tests_run: [{}] }, dry_run: true });
    assert.match(tried.text, /FAIL[^]*an entry in tests_run/);
    assert.equal((await project.tool('sdlc_validate', { builder })).status, 'PASS');
    assert.deepEqual(
      project.runJson(`tasks/${TASK}/builder.json`).stage_summaries.map(({ stage_id }) => stage_id),
      ['07-code', '08-testing'],
    );
  });

  it('waits for a decision that was raised during its task, unless that is for a later stage', async () => {
    const project = await new TestProject().claimed();
    await project.tool('sdlc_decisions', { question: 'Round up or down?' });
    await project.tool('sdlc_decisions', { question: 'Which region?', required_before_stage: '09-deployment' });
    assert.equal((await project.handIn(WORKING_DISCOUNT)).error, 'not_ready');
    assert.equal((await project.status()).next.artifact, 'decision:DEC-001');

    await project.approve('decision:DEC-001', 'To the nearest cent');
    assert.match((await project.tool('sdlc_build_next')).text, /attempt 1 of 2[^]*To the nearest cent/);
    await project.handIn(WORKING_DISCOUNT);
    assert.equal(project.runJson('manifest.json').status, 'DONE');
  });

  it('charges nothing for a second look at the packet or a dry run', async () => {
    const project = await new TestProject().claimed();
    assert.ok(
      (await project.tool('sdlc_build_next')).text.startsWith(project.read(project.runPath(`tasks/${TASK}/prompt.md`))),
    );
    project.write(BROKEN_DISCOUNT);
    assert.equal((await project.tool('sdlc_validate', { builder: contract(), dry_run: true })).status, 'FAIL');
    const { status, attempts } = await taskOf(project);
    assert.deepEqual([status, attempts], ['IN_PROGRESS', 1]);
  });

  it('keeps the attempt open when validation is cancelled', async () => {
    const project = await new TestProject().claimed();
    const controller = new AbortController();
    const ports = {
      ...project.ports,
      workTree: {
        ...project.ports.workTree,
        runReadOnly(request) {
          controller.abort();
          return project.ports.workTree.runReadOnly(request);
        },
      },
    };
    project.write(WORKING_DISCOUNT);
    const result = await project.tool('sdlc_validate', { builder: contract() }, { ports, signal: controller.signal });
    assert.equal(result.error, 'cancelled');
    assert.equal((await taskOf(project)).status, 'IN_PROGRESS');
  });

  it('asks the person when there is no test command, and again if the work then changes', async () => {
    const project = await new TestProject({ sample: false }).claimed();
    await project.handIn({ 'a.txt': 'one' });
    await project.approve(`no-tests:${TASK}`);
    await project.handIn({ 'a.txt': 'two' });
    assert.deepEqual(await requestsOf(project), [`no-tests:${TASK}`]);
    await project.approve(`no-tests:${TASK}`);
    assert.equal((await project.tool('sdlc_validate')).status, 'PASS');
    assert.equal((await taskOf(project)).attempts, 1);
  });

  describe('out of attempts', () => {
    async function blocked() {
      const files = { '.rstack/rstack.config.json': { guardrails: { maxTaskAttempts: 1 } } };
      const project = await new TestProject({ files }).claimed();
      await project.handIn(BROKEN_DISCOUNT);
      return project;
    }

    it('gets exactly one more for each override', async () => {
      const project = await blocked();
      assert.equal(project.runJson('manifest.json').status, 'BLOCKED');
      assert.match((await project.status()).requests[0].sections[0].body, /990/);
      assert.equal((await project.tool('sdlc_build_next')).override_artifact, OVERRIDE);

      await project.approve(OVERRIDE);
      assert.equal((await project.tool('sdlc_build_next')).attempt, 2);
      assert.equal(project.runJson('approvals.json').at(-1).status, 'CONSUMED');
      await project.handIn(BROKEN_DISCOUNT);
      assert.equal((await project.tool('sdlc_build_next')).override_artifact, OVERRIDE);
    });

    it('gets none back from planning again or from a deleted event log', async () => {
      const project = await blocked();
      rmSync(join(project.root, project.runPath('events.jsonl')));
      await project.tool('sdlc_plan', { lane: 'quick', approach: 'Try another way.' });
      assert.equal((await project.tool('sdlc_build_next')).override_artifact, OVERRIDE);
    });
  });
});
