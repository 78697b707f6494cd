import assert from 'node:assert/strict';
import { SPEC_NAMES } from '../../src/core/run/missions.ts';
import { stageArtifact, STAGE_IDS } from '../../src/core/run/stages.ts';
import { diskWorkspace } from '../../src/node/disk-workspace.ts';
import { drive } from '../support/agent-host.js';
import { GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { doesAnyTask } from '../support/every-task.js';
import { TestProject } from '../support/project.js';
import {
  BUILDS_IT_WRONG,
  call,
  MENDS_IT,
  PLANS_THE_DISCOUNT,
  say,
  ScriptedModel,
  writes,
} from '../support/scripted-model.js';

const HANDS_IN = call('submit_work', { status: 'PASS', summary: 'Added the discount and its test.' });
const fails = (message) => () => Promise.reject(new Error(message));

const approved = (files) => new TestProject({ files }).approved();

describe('our own agents', () => {
  it('plan read-only, stop at the gate, and retry with the escalated model until the tests really pass', async () => {
    const project = new TestProject();
    await project.tool('sdlc_start', { goal: GOAL });
    const planning = await drive(project, [call('search', { pattern: 'function to(tal|p)' }), ...PLANS_THE_DISCOUNT]);
    assert.deepEqual(planning.model.requests[0].tools, ['list_files', 'search', 'read_file', 'submit_plan']);
    assert.match(planning.model.requests[1].answers[0], /^src\/cart.js:1:/);
    assert.deepEqual([planning.status.next.artifact, planning.status.run.lane], ['plan.md', 'quick']);

    await project.approve('plan.md');
    const stronger = new ScriptedModel(MENDS_IT, { id: 'scripted/strong', price: { input: 2, output: 10 } });
    const { status, model } = await drive(project, BUILDS_IT_WRONG, { escalatedModel: async () => stronger });
    assert.deepEqual([status.run.status, status.run.tasks[0].attempts], ['DONE', 2]);
    assert.match(stronger.requests[0].prompt, /ten percent off[^]*990/);
    assert.doesNotMatch(model.requests[0].prompt, /Call sdlc_validate/);
    assert.deepEqual(
      project.events('model_escalated').map((event) => event.model),
      ['scripted/strong'],
    );

    const { model: builtBy, files_modified, execution } = project.runJson('tasks/001-change/builder.json');
    assert.deepEqual(
      [builtBy, files_modified, execution],
      ['scripted/strong', Object.keys(WORKING_DISCOUNT), { tool_calls: 1, messages: 2 }],
    );
    const costs = project.events('cost_recorded');
    assert.deepEqual(
      costs.map(({ role }) => role),
      ['planner', 'builder', 'validator', 'builder', 'validator'],
    );
    const [priced, ...others] = costs.filter((cost) => 'usd' in cost);
    assert.deepEqual([priced.usd, others], [(priced.input_tokens * 2 + priced.output_tokens * 10) / 1e6, []]);
    assert.ok(priced.input_tokens >= stronger.requests[0].prompt.length / 2, 'each request carries the prompt');
  });

  it('are failed by a separate reviewer, who sees the diff and cannot write, though the tests pass', async () => {
    const project = await approved();
    const defect = { problem: 'A discount over 100 gives a negative total.', file: 'src/cart.js', line: 3 };
    const rejects = (defects) => call('submit_review', { status: 'FAIL', summary: 'One defect was found.', defects });
    const model = new ScriptedModel(
      [[say('My private reasoning'), ...writes(WORKING_DISCOUNT)], HANDS_IN, fails('stop')],
      {
        reviews: [call('run_command', { command: 'touch by-reviewer' }), rejects([]), rejects([defect])],
      },
    );
    await assert.rejects(drive(project, model), /stop/);

    const [first, second, third] = model.reviewRequests;
    assert.deepEqual(first.tools, ['list_files', 'search', 'read_file', 'run_command', 'submit_review']);
    assert.match(first.prompt, /^\+ {2}return Math.round/m);
    assert.doesNotMatch(first.prompt, /private reasoning/);
    assert.match(second.answers[0], /^Refused/);
    assert.match(third.answers[0], /a FAIL needs at least one defect/);
    assert.ok(!project.has('by-reviewer'));
    assert.match(model.requests[2].prompt, /attempt 2[^]*negative total/);
  });

  it("carry on from disk after each failure of the model, in one attempt, and do not claim the person's edit", async () => {
    const project = await approved();
    await assert.rejects(drive(project, [writes(WORKING_DISCOUNT), fails('Response got filtered.')]), /refused/);
    project.write({ 'notes.txt': 'The person wrote this meanwhile.\n' });
    const silent = new ScriptedModel([HANDS_IN], { reviews: [say('Fine.'), say('Fine.'), say('Fine.')] });
    assert.equal((await drive(project, silent)).refusal.code, 'no_review');

    const asked = await drive(project, []);
    assert.match(JSON.stringify(asked.status.requests), /notes\.txt/);
    await project.approve(asked.status.next.artifact);
    const { status, model } = await drive(project, []);
    assert.deepEqual([status.run.status, status.run.tasks[0].attempts, model.reviewRequests], ['DONE', 1, []]);
  });

  it('answer for a file that was written though the write reported a failure', async () => {
    const project = await new TestProject().approved();
    const disk = diskWorkspace(project.ports);
    const write = (...file) => disk.write(...file).then(() => Promise.reject(new Error('It could not be saved.')));
    const { status } = await drive(project, [writes(WORKING_DISCOUNT), MENDS_IT[1]], { workspace: { ...disk, write } });
    assert.deepEqual([status.requests, status.run.status], [[], 'DONE']);
  });

  it('fail an attempt in which the model only says that it is done', async () => {
    const project = await approved({ '.rstack/rstack.config.json': { guardrails: { maxTaskAttempts: 1 } } });
    const { status, model } = await drive(project, [say('Done!'), [], say('I cannot help with that.')]);
    assert.equal(status.run.status, 'BLOCKED');
    assert.match(JSON.stringify(status.requests), /stopped without calling submit_work. I cannot help/);
    assert.deepEqual(model.reviewRequests, []);
  });

  it('take the full lane to DONE, with every artifact and spec, and independent tasks side by side', async () => {
    const project = new TestProject();
    await project.tool('sdlc_start', { goal: GOAL });
    const decisions = [{ question: 'Round up or down?', options: ['up', 'down'], recommendation: 'down' }];
    const model = new ScriptedModel(
      [
        call('submit_plan', { ...PLAN, lane: 'full', steps: [], decisions }),
        HANDS_IN,
        call('write_transcript', { goals: [] }),
      ],
      { otherwise: doesAnyTask },
    );
    const gates = [];
    for (let stop = await drive(project, model); stop.status.next.kind !== 'done'; stop = await drive(project, model)) {
      assert.equal(stop.status.next.kind, 'approve', stop.refusal?.reason);
      assert.doesNotMatch(stop.status.next.artifact, /override/, JSON.stringify(stop.status.requests));
      for (const { artifact, wantsText } of stop.status.requests) {
        gates.push(artifact);
        await project.approve(artifact, wantsText ? 'down' : undefined);
      }
    }

    assert.deepEqual(gates.sort(), [
      'architecture.md',
      'decision:DEC-001',
      'plan.md',
      'release-readiness.json',
      'requirements.json',
    ]);
    assert.match(model.requests[2].answers[0], /Not submitted: call write_transcript, write_spec first/);
    assert.match(model.requests[3].answers[0], /goals must NOT have fewer than 1/);
    const specs = SPEC_NAMES.filter((name) => name.endsWith('.md')).map((name) => `specs/${name}`);
    assert.deepEqual(
      [...STAGE_IDS.map(stageArtifact), ...specs].filter((path) => !project.has(project.runPath(path))),
      [],
    );
    assert.deepEqual(new Set(project.runJson('tasks.json').tasks.map(({ attempts }) => attempts)), new Set([1]));
    const pair = project
      .runLines('events.jsonl')
      .filter(({ type, task_id }) => /^task_(started|validated)/.test(type) && /^00[67]/.test(task_id));
    assert.deepEqual(
      pair.map(({ type }) => type),
      ['task_started', 'task_started', 'task_validated', 'task_validated'],
    );
  });
});
