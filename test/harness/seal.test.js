import assert from 'node:assert/strict';
import { cpSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { viewProject } from '../../src/harness/state/project.ts';
import { openPorts } from '../../src/node/ports.ts';
import { requestsOf } from '../support/lanes.js';
import { OVERRIDE, TASK, TestProject } from '../support/project.js';

const RUN_CHANGE = 'outside-change:run';
const SETTINGS_CHANGE = 'outside-change:settings';
const CONFIG = '.rstack/rstack.config.json';
const POLICY = '.rstack/policy.json';
const claim = (project) => project.tool('sdlc_build_next');
const settingsOf = (project) => viewProject(project.ports, undefined, ({ settings }) => settings);
const remove = (project, path) => rmSync(join(project.root, path), { recursive: true });

const approvedPlan = (files) => new TestProject({ git: false, files }).approved();

/** Its one attempt has failed. */
async function blocked() {
  const project = await approvedPlan({ [CONFIG]: { guardrails: { maxTaskAttempts: 1 } } });
  await claim(project);
  await project.handIn({});
  return project;
}

describe('the seal', () => {
  it('shuts the gates on an appended approval, and Restore sets the changed copy aside', async () => {
    const project = await new TestProject({ git: false }).planned();
    const [{ digest }] = (await project.status()).requests;
    const forged = {
      id: 'x',
      artifact: 'plan.md',
      status: 'APPROVED',
      approver: 'Tester',
      timestamp: '2027-01-01',
      artifact_sha256: digest,
    };
    project.write({ [project.runPath('approvals.json')]: [forged] });
    assert.equal((await claim(project)).error, 'outside_change');
    assert.match((await project.status()).requests[0].sections[0].body, /^\+.*"APPROVED"/m);

    await project.reject(RUN_CHANGE);
    assert.deepEqual([project.runJson('approvals.json'), await requestsOf(project)], [[], ['plan.md']]);
    const [stamp] = readdirSync(join(project.root, '.rstack/set-aside'));
    assert.match(
      project.read(project.runPath('approvals.json').replace('.rstack', `.rstack/set-aside/${stamp}`)),
      /APPROVED/,
    );
  });

  it('shows the accepted state, not a forged PASS', async () => {
    const project = await blocked();
    for (const name of ['tasks.json', 'manifest.json', `tasks/${TASK}/validation.json`]) {
      const path = project.runPath(name);
      project.write({
        [path]: project.read(path).replace(/BLOCKED|FAIL/g, name === 'manifest.json' ? 'DONE' : 'PASS'),
      });
    }
    const { run, requests } = await project.status();
    assert.deepEqual([run.status, run.tasks[0].status, requests[0].sections.length], ['BLOCKED', 'BLOCKED', 3]);
  });

  it('gives back no attempt and no override, even when the person keeps the edit', async () => {
    const project = await blocked();
    await project.approve(OVERRIDE);
    await claim(project);
    await project.handIn({});
    const plan = project.runJson('tasks.json');
    project.write({
      [project.runPath('approvals.json')]: project.runJson('approvals.json').slice(0, -1),
      [project.runPath('tasks.json')]: { ...plan, tasks: [{ ...plan.tasks[0], status: 'PENDING', attempts: 0 }] },
      [project.runPath('events.jsonl')]: '',
    });
    await project.approve(RUN_CHANGE);
    assert.equal((await claim(project)).override_artifact, OVERRIDE);
  });

  it('lets the ledgers grow from outside, junk and torn lines included', async () => {
    const project = await approvedPlan();
    project.appendToEvents('null\n{"type":"note"}\n{"type":"task_sta');
    assert.equal((await claim(project)).attempt, 1);
    assert.match(project.read(project.runPath('events.jsonl')), /^\{"ts":[^\n]*"task_started"/m);
  });

  const damages = {
    emptied: () => '',
    'cut short': (text) => text.slice(0, text.length / 2),
    'saved as UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    'left with merge markers': (text) => `<<<<<<< HEAD\n${text}`,
    deleted: () => undefined,
  };
  for (const [name, damage] of Object.entries(damages)) {
    it(`holds when any governing file is ${name}, and restores it`, async () => {
      const project = await approvedPlan({
        [CONFIG]: { guardrails: { maxTaskAttempts: 1 } },
        [POLICY]: { managers: ['Tester'] },
      });
      await project.tool('sdlc_decisions', { question: 'Later?', required_before_stage: '09-deployment' });
      for (const path of [
        CONFIG,
        POLICY,
        ...['manifest', 'tasks', 'approvals', 'decisions'].map((file) => project.runPath(`${file}.json`)),
      ]) {
        const [sound, request] = [project.read(path), path.includes('/runs/') ? RUN_CHANGE : SETTINGS_CHANGE];
        if (name === 'deleted') remove(project, path);
        else project.write({ [path]: damage(sound) });
        assert.equal((await claim(project)).attempt, undefined, path);
        if (name !== 'deleted') {
          assert.ok((await project.status()).problems[0].startsWith(`${path}:`));
          await assert.rejects(project.approve(request), /cannot be kept/);
        }
        await project.reject(request);
        assert.equal(project.read(path), sound);
      }
      assert.equal((await claim(project)).attempt, 1);
    });
  }

  describe('on settings', () => {
    it('accepts a stricter one silently, and asks when it is taken back', async () => {
      const project = await approvedPlan();
      project.write({ [POLICY]: { required_stage_approvals: { '07-code': ['security'] } } });
      assert.deepEqual(await requestsOf(project), ['security']);
      remove(project, POLICY);
      assert.deepEqual(await requestsOf(project), [SETTINGS_CHANGE, 'security']);
    });

    it('holds the stricter value of each until the person keeps the change', async () => {
      const project = await approvedPlan();
      project.write({ [CONFIG]: { guardrails: { maxTaskAttempts: 9, maxToolCallsPerTask: 5 } } });
      const limits = async () => Object.values((await settingsOf(project)).guardrails).slice(0, 3);
      assert.deepEqual([await limits(), (await claim(project)).missing_approvals], [[2, 1, 5], [SETTINGS_CHANGE]]);
      await project.approve(SETTINGS_CHANGE);
      assert.deepEqual([await limits(), (await claim(project)).attempt], [[9, 1, 5], 1]);
    });

    it("confirms a new project's test command with the plan that shows it", async () => {
      const project = await new TestProject({
        git: false,
        files: { [CONFIG]: { sandbox: { command: 'node --test' } } },
      }).planned();
      assert.deepEqual(await requestsOf(project), ['plan.md']);
      assert.equal((await settingsOf(project)).config.sandbox.command, undefined);
      await project.approve('plan.md');
      assert.deepEqual(
        [await requestsOf(project), (await settingsOf(project)).config.sandbox.command],
        [[], 'node --test'],
      );

      project.write({ [CONFIG]: { sandbox: { command: 'true' } } });
      assert.deepEqual((await claim(project)).missing_approvals, [SETTINGS_CHANGE]);

      project.write({ [CONFIG]: {} });
      await project.approve(SETTINGS_CHANGE);
      assert.equal((await project.status()).run.testCommand, 'npm test');
    });

    it("does not take a new project's word for skipping gates", async () => {
      const project = await new TestProject({ git: false, files: { [POLICY]: { allow_express: true } } }).planned({
        mode: 'express',
      });
      assert.equal(project.runJson('manifest.json').mode, 'interactive');
      await project.approve(SETTINGS_CHANGE);
      await project.planned({ mode: 'express' });
      assert.equal((await claim(project)).attempt, 1);
    });
  });

  it('shows a run that appears later, and drives it after one Keep', async () => {
    const [project, other] = [await approvedPlan(), await approvedPlan()];
    cpSync(join(other.root, '.rstack'), join(project.root, '.rstack'), { recursive: true });
    assert.deepEqual(
      [(await project.status()).run.status, (await claim(project)).error],
      ['PLANNED', 'outside_change'],
    );
    await project.approve(RUN_CHANGE);
    assert.equal((await claim(project)).attempt, 1);
  });

  it('lets a person delete a run', async () => {
    const project = await approvedPlan();
    remove(project, '.rstack/runs');
    await project.approve(RUN_CHANGE);
    assert.deepEqual([(await project.status()).next.kind, project.has('.rstack/runs')], ['start', false]);
  });

  for (const [name, transfer] of Object.entries({
    moved: renameSync,
    copied: (from, to) => cpSync(from, to, { recursive: true }),
  })) {
    it(`carries on in a project that was ${name}, writing only there`, async () => {
      const project = await blocked();
      const [old, manifest] = [project.root, project.runPath('manifest.json')];
      const before = project.read(manifest);
      transfer(old, (project.root = `${old}-elsewhere`));
      project.ports = openPorts(project.root, project.env);
      assert.deepEqual(await requestsOf(project), [`new-base:${TASK}`, OVERRIDE]);
      await project.approve(OVERRIDE);
      assert.notEqual(project.read(manifest), before);
      project.root = old;
      assert.equal(project.has(manifest) && project.read(manifest), name === 'copied' && before);
    });
  }
});
