import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { runGoalLoop } from '../../src/harness/goal/loop.ts';
import { contract, WORKING_DISCOUNT } from '../support/cart.js';
import { buildNext, follow, plan, requestsOf, waitsFor } from '../support/lanes.js';
import { TASK, TestProject } from '../support/project.js';

const WITHOUT_NPM = { command: 'node --test' };
const rerun_stages = ['07-code'];
const NOTES = { id: 'notes', kind: 'file_exists', path: 'NOTES.md', rerun_stages };
const SCORE = {
  id: 'score',
  kind: 'metric_threshold',
  source: { file: 'score.json' },
  metric: 'lines.pct',
  value: 90,
  rerun_stages,
};

/** A planned quick run with this goal. Its builder writes what `work` returns for each attempt. */
async function looping(criteria, { work = () => ({}), config, files } = {}) {
  const settings = { sandbox: WITHOUT_NPM, ...config };
  const project = await new TestProject({ files: { '.rstack/rstack.config.json': settings, ...files } }).approved();
  const setGoal = (given) => project.write({ [project.runPath('goal.json')]: { criteria: given } });
  setGoal(criteria);
  const packets = [];
  const advance = async () => {
    const { text, attempt } = await project.tool('sdlc_build_next');
    packets.push(text);
    const result = await project.handIn({ ...WORKING_DISCOUNT, ...work(attempt) });
    assert.equal(result.status, 'PASS', result.text);
  };
  const loop = (input) => runGoalLoop(project.ports, { advance, ...input });
  const stop = async (input) => {
    const { stoppedOn, iteration, reason } = await loop(input);
    return stoppedOn ? `${stoppedOn} in ${iteration}` : reason;
  };
  return { project, packets, loop, stop, setGoal };
}

const creeping = (attempt) => ({ 'score.json': { lines: { pct: attempt } } });
const MANY_ATTEMPTS = { guardrails: { maxTaskAttempts: 50 } };

describe('the goal loop', () => {
  it('holds the goal that a builder found, if that is eased before the loop is first called', async () => {
    const { project, stop, setGoal } = await looping([NOTES]);
    await project.tool('sdlc_build_next');
    setGoal([]);
    assert.equal(await stop(), 'pending_approval in 1');
    await project.reject('goal-change');
    assert.deepEqual(project.runJson('goal.json').criteria, [NOTES]);
  });

  it('reopens a finished run until the goal is met, and tells the builder what is missing', async () => {
    const work = (attempt) => (attempt === 1 ? creeping(80) : { ...creeping(95), 'NOTES.md': 'Notes\n' });
    const { project, packets, stop } = await looping([NOTES, SCORE], { work });
    assert.equal(await stop(), 'complete in 2');
    assert.match(
      packets[1],
      /## The goal is not met yet[^#]*NOTES.md does not exist[^#]*lines.pct is 80, and must be >= 90/,
    );
    assert.equal((await project.status()).run.status, 'DONE');
    const events = project.runLines('events.jsonl').filter(({ type }) => /^(loop|goal)_/.test(type));
    assert.deepEqual(
      events.map(({ type, iteration }) => `${iteration} ${type}`),
      [
        '1 loop_iteration_started',
        '1 goal_evaluated',
        '1 loop_iteration_retrying_stages',
        '2 loop_iteration_started',
        '2 goal_evaluated',
        '2 loop_completed',
      ],
    );
  });

  it('gives back no attempt by a reset, and no iteration by being called again', async () => {
    const { project, packets, stop } = await looping([SCORE], { work: creeping });
    assert.equal(await stop(), 'blocked_retry_policy in 3');
    assert.equal(packets.length, 2);
    await project.approve(`guardrail-override:${TASK}`);
    assert.equal(await stop(), 'max_iterations in 3');
    assert.equal(await stop(), 'max_iterations in 3');
    assert.equal(packets.length, 3);
  });

  it('stops at 20 iterations, whatever is asked and however the goal changes', async () => {
    const { project, stop, setGoal } = await looping([SCORE], { work: creeping, config: MANY_ATTEMPTS });
    assert.equal(await stop({ maxIterations: 1 }), 'max_iterations in 1');
    const { store } = project.ports;
    const path = `loops/${(await project.status()).run.id}.json`;
    store.cache(path, JSON.stringify({ ...JSON.parse(store.vault.read(path)), iteration: 19 }));
    assert.equal(await stop({ maxIterations: 1000 }), 'max_iterations in 19');
    await project.approve('goal-bounds');
    assert.equal(await stop({ maxIterations: 1000 }), 'max_iterations in 20');
    setGoal([NOTES]);
    await stop();
    await project.approve('goal-change');
    assert.equal(await stop({ maxIterations: 1000 }), 'max_iterations in 20');
  });

  it('holds to the goal, whoever replaces, edits or deletes it, until a person agrees', async () => {
    const files = { 'easy.json': { criteria: [] } };
    const { project, stop, setGoal, packets } = await looping([NOTES], { files });
    const easy = { goalFile: join(project.root, 'easy.json') };
    const criteria = (name = 'goal.json') => project.runJson(name).criteria;
    assert.equal(await stop(easy), 'pending_approval in 1');
    assert.match((await project.status()).requests[0].sections[0].body, /^-.*NOTES\.md/m);
    await project.reject('goal-change');
    assert.equal(await stop(easy), 'blocked in 1');
    assert.deepEqual([criteria(), packets], [[NOTES], []]);

    setGoal([SCORE]);
    assert.equal(await stop(), 'pending_approval in 1');
    await project.reject('goal-change');
    assert.deepEqual([criteria(), criteria('goal.refused.json')], [[NOTES], [SCORE]]);
    rmSync(join(project.root, project.runPath('goal.json')));
    assert.equal(await stop(), 'pending_approval in 1');
    await project.approve('goal-change');
    assert.equal(await stop(), 'complete in 1');
  });

  it('takes a stricter goal unasked, and gives it no more iterations than a person has allowed', async () => {
    const config = { ...MANY_ATTEMPTS, loop: { maxIterations: 2 } };
    const { project, loop, stop, setGoal } = await looping([SCORE], { work: creeping, config });
    assert.equal((await loop({ maxIterations: 3 })).artifact, 'goal-bounds');
    setGoal([SCORE, NOTES]);
    const { stoppedOn, iteration, evaluation } = await loop({ maxIterations: 3 });
    assert.deepEqual([stoppedOn, iteration, evaluation.criteria.length], ['max_iterations', 2, 2]);
    await project.approve('goal-bounds');
    assert.equal(await stop({ maxIterations: 4 }), 'max_iterations in 2');
    assert.equal(await stop({ maxIterations: 3 }), 'max_iterations in 3');
  });

  it('stops when an iteration changes nothing, or when there is nothing to redo', async () => {
    const { project, stop, loop, setGoal } = await looping([NOTES], { config: MANY_ATTEMPTS });
    assert.equal(await stop({ maxIterations: 9 }), 'no_progress in 2');
    setGoal([{ ...NOTES, rerun_stages: [] }]);
    await loop();
    await project.approve('goal-change');
    assert.match((await loop()).reason, /nothing to redo/);
  });

  it('counts steps, so that a builder that gets nowhere cannot spin', async () => {
    const { stop } = await looping([]);
    let steps = 0;
    assert.equal(await stop({ advance: async () => void steps++, maxStepsPerIteration: 4 }), 'no_progress in 2');
    assert.equal(steps, 8);
  });

  it('begins no iteration once the budget is spent', async () => {
    const { project, stop, loop, packets } = await looping([NOTES]);
    await loop({ maxIterations: 1 });
    const cost = { ts: project.ports.now(), type: 'cost_recorded', usd: 11 };
    const events = project.runPath('events.jsonl');
    project.write({ [events]: `${project.read(events)}${JSON.stringify(cost)}\n` });
    assert.equal(await stop(), 'budget_exhausted in 1');
    assert.equal(packets.length, 1);
  });

  it('runs a command only once a person has approved that very command', async () => {
    const command = (text) => [{ id: 'lint', kind: 'command', command: `echo ${text} > .rstack/ran`, rerun_stages }];
    const { project, stop, loop, setGoal } = await looping(command('first'));
    assert.equal(await stop(), 'pending_approval in 1');
    await project.reject('goal-command:lint');
    assert.equal(await stop(), 'blocked in 1');
    await project.approve('goal-command:lint');
    assert.equal((await loop({ dryRun: true })).evaluation.criteria[0].status, 'PENDING');
    assert.equal(project.has('.rstack/ran'), false);
    assert.equal(await stop(), 'complete in 1');

    setGoal(command('second'));
    await loop();
    await project.approve('goal-change');
    assert.equal(await stop(), 'pending_approval in 1');
    assert.deepEqual(await requestsOf(project), ['goal-command:lint']);
    assert.equal(project.read('.rstack/ran').trim(), 'first');
  });

  it('asks a person what no one has judged, and sends their comment to the builder', async () => {
    const { project, stop, packets } = await looping([
      { id: 'clear', kind: 'judge', question: 'Is it clear?', rerun_stages },
    ]);
    assert.equal(await stop(), 'ask_user in 1');
    await project.reject('goal-judge:clear', 'Name the parameter better');
    assert.equal(await stop(), 'ask_user in 2');
    assert.match(packets[1], /Name the parameter better/);
    await project.approve('goal-judge:clear');
    assert.equal(await stop(), 'complete in 2');
  });

  it('checks the goal before the release is approved, and redoes what built on the stage', async () => {
    const project = await plan(
      new TestProject({ files: { '.rstack/rstack.config.json': { sandbox: WITHOUT_NPM } } }),
      'standard',
    );
    await follow(project, waitsFor('release-readiness.json'));
    project.write({ [project.runPath('goal.json')]: { criteria: [NOTES] } });
    const advance = async () => {
      const { taskId } = (await project.status()).next;
      const files = taskId === '004-implementation' ? { ...WORKING_DISCOUNT, 'NOTES.md': 'Notes\n' } : undefined;
      await (taskId ? buildNext(project, files) : project.tool('sdlc_validate'));
    };
    assert.equal((await runGoalLoop(project.ports, { advance })).artifact, 'release-readiness.json');
    assert.deepEqual(
      project.runJson('tasks.json').tasks.map(({ attempts }) => attempts),
      [1, 1, 2, 2, 2],
    );
    await project.approve('release-readiness.json');
    assert.equal((await runGoalLoop(project.ports, { advance })).stoppedOn, 'complete');
  });

  it('runs from the CLI with no model, stopping where a builder is needed', async () => {
    const files = { 'goal.json': { criteria: [NOTES] }, 'bad.json': { criteria: [{ ...NOTES, path: '../x' }] } };
    const { project } = await looping([], { files });
    assert.match((await project.cli(['loop', '--goal', 'bad.json'])).stderr, /bad.json:\d+: criteria.0.path/);
    const first = await project.cli(['loop', '--goal', 'goal.json']);
    assert.deepEqual([first.code, /missing_contract[^]*prompt.md/.test(first.stdout)], [1, true]);

    const work = { ...WORKING_DISCOUNT, 'NOTES.md': 'Notes\n' };
    const handedIn = contract({ task_id: TASK, files_modified: Object.keys(work), risks: [], next_steps: [] });
    project.write({ ...work, [project.runPath(`tasks/${TASK}/builder.json`)]: handedIn });
    const second = await project.cli(['loop', '--json']);
    assert.deepEqual([second.code, JSON.parse(second.stdout).evaluation.criteria[0].evidence], [0, 'NOTES.md exists.']);
  });
});
