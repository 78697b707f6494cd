import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { Dashboard } from '../../src/harness/report/dashboard.ts';
import { BROKEN_DISCOUNT, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { bareProject, TASK, TestProject } from '../support/project.js';

const SECRET = `ghp_${'a1'.repeat(18)}`;
const MARKUP = '</script><img src=x>';

const lines = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join('');

describe('the report of a run that failed once and then passed', () => {
  let project, view;
  before(async () => {
    project = await new TestProject().claimed();
    await project.handIn(BROKEN_DISCOUNT);
    await project.tool('sdlc_build_next');
    project.appendToEvents(
      lines([
        { type: 'tool_call', tool: 'bash', input: { command: `echo ${SECRET} ${MARKUP} \u001b[2J` } },
        { type: 'cost_recorded', task_id: TASK, usd: 0.5, input_tokens: 900, output_tokens: 100 },
      ]),
    );
    await project.handIn(WORKING_DISCOUNT);
    view = await new Dashboard(project.ports).read({ tab: 'tasks' }, ['tasks', 'traceability']);
  });

  it('shows the lane, the attempts and the wait', () => {
    const { stages, timeline, meters } = view.run;
    assert.equal(stages.length, 15);
    assert.deepEqual(
      stages.flatMap(({ id, status }) => (status === 'OUTSIDE_LANE' ? [] : `${id} ${status}`)),
      ['07-code PASS', '08-testing PASS'],
    );
    assert.deepEqual(
      timeline.map(({ outcome }) => outcome),
      ['FAIL', 'PASS', 'APPROVED'],
    );
    assert.equal(meters.find(({ label }) => label === 'Cost of this run').used, 0.5);
  });

  it('sets what was observed beside what was claimed', () => {
    const [{ tests, claim, status }] = view.attempts;
    assert.deepEqual([status, tests.exitCode, claim.testsRun], ['FAIL', 1, ['npm test (all passing)']]);
    assert.match(tests.output, /ten percent off/);
    assert.equal(view.run.tasks[0].diff.files, 2);
  });

  it('traces each acceptance criterion', () => {
    assert.deepEqual(
      view.traceability.requirements.map(({ text }) => text),
      PLAN.acceptance_criteria,
    );
  });

  it('writes the same figures to metrics.json', () => {
    const metrics = project.runJson('metrics.json');
    assert.ok(metrics.cumulative_duration_ms > 0);
    assert.equal(metrics.cumulative_duration_ms, view.run.total.workMs);
    assert.deepEqual([metrics.cumulative_tool_calls, metrics.cumulative_tokens.total], [1, 1000]);
    assert.deepEqual(metrics.stage_cost_usd, { '07-code': 0.25, '08-testing': 0.25 });
  });

  it('says whether the files are still those that were checked', async () => {
    const evidence = async () => (await new Dashboard(project.ports).read({ tab: 'overview' })).evidence;
    assert.equal((await evidence()).tone, 'good');
    project.write({ 'src/cart.js': BROKEN_DISCOUNT['src/cart.js'] });
    assert.deepEqual(await evidence(), {
      tone: 'bad',
      headline: '1 file drifted',
      findings: [],
      drifted: ['src/cart.js'],
    });
    project.write(WORKING_DISCOUNT);
  });

  it('traces a task as plain text', async () => {
    const { text } = await project.tool('sdlc_trace', { task_id: TASK });
    assert.match(
      text,
      /Attempt 1: FAIL[^]*FAIL tests_pass \(observed\)[^]*Attempt 2: PASS[^]*Tool call: bash echo \[redacted\]/,
    );
    assert.ok(!text.includes('\u001b') && !text.includes('Run started'));
    assert.match(
      (await project.tool('sdlc_trace', { from: 1, limit: 1 })).text,
      /Events 1 to 1 of \d+:\n.*Run started/,
    );
    assert.equal((await project.tool('sdlc_trace', { task_id: 'other' })).error, 'unknown_task');
  });

  it('saves one file that fetches nothing, holds no secret, and that no event can break out of', async () => {
    const { path } = await project.tool('sdlc_dashboard');
    const page = project.read(path);
    assert.equal(path, project.runPath('dashboard.html'));
    assert.match(page, /default-src 'none'.*connect-src 'none'/);
    assert.ok(![SECRET, MARKUP, project.home].some((text) => page.includes(text)));
    const saved = JSON.parse(/id="saved-view">(.*?)<\/script>/.exec(page)[1]);
    assert.deepEqual(saved.run.stages, view.run.stages);
    assert.ok(saved.trace.rows.some(({ text }) => text.includes(MARKUP)));
  });
});

describe('the dashboard', () => {
  it('reads a folder with no run, and leaves it as it was', async () => {
    const project = bareProject();
    const { run, next, hosts } = await new Dashboard(project.ports).read({ tab: 'trace', trace: { count: 5 } });
    assert.deepEqual([run, next.kind, hosts.some(({ installed }) => installed)], [undefined, 'start', false]);
    for (const tool of ['sdlc_trace', 'sdlc_dashboard']) assert.equal((await project.tool(tool)).error, 'no_run');
    assert.ok(!project.has('.rstack'));
  });

  it('pages and searches a ledger as it grows, breaks and is replaced', async () => {
    const project = bareProject();
    await project.tool('sdlc_start', { goal: 'trace' });
    const dashboard = new Dashboard(project.ports);
    const find = async (query) => (await dashboard.read({ tab: 'trace', trace: { count: 2, ...query } })).trace;
    const notes = (count) =>
      lines(Array.from({ length: count }, (_, n) => ({ type: 'note', says: `número ${n}. ${'é'.repeat(60)}` })));

    project.write({ [project.runPath('events.jsonl')]: notes(5000) });
    assert.match((await find({ from: 4321 })).rows[0].text, /número 4321\./);
    assert.deepEqual(
      (await find({ from: 511 })).rows.map(({ text }) => /\d+/.exec(text)[0]),
      ['511', '512'],
    );
    const [first, second] = await Promise.all([1, 2].map(() => find({ text: 'NÚMERO 999.' })));
    assert.deepEqual([first.total, second.total], [5, 5]);

    project.appendToEvents(`${notes(1000)}{broken\n{"type":"unfini`);
    assert.equal((await find({ text: 'NÚMERO 999.' })).total, 6);
    assert.deepEqual(
      (await find({ kind: 'trouble' })).rows.map(({ title }) => title),
      ['Unreadable line'],
    );
    project.appendToEvents('shed"}\n');
    assert.equal((await find({})).rows.at(-1).title, 'Unfinished');
    const totalForNewReader = async () => (await project.tool('sdlc_trace')).events;
    assert.equal(await totalForNewReader(), 6002);
    const { state } = project.ports.store;
    const readRange = mock.method(state, 'readRange');
    await totalForNewReader();
    const bytesRead = readRange.mock.calls.reduce((sum, { result }) => sum + result.length, 0);
    assert.ok(bytesRead < state.size(project.runPath('events.jsonl').replace('.rstack/', '')) / 3, String(bytesRead));

    project.write({ [project.runPath('events.jsonl')]: notes(3) });
    assert.equal(await totalForNewReader(), 3);
    assert.equal((await find({})).total, 3);
  });

  it('lists past runs a page at a time, a broken one among them', async () => {
    const project = bareProject();
    await project.tool('sdlc_start', { goal: 'the current one' });
    const manifest = project.runJson('manifest.json');
    for (let n = 10; n < 40; n++) {
      project.write({
        [`.rstack/runs/2000-${n}/manifest.json`]:
          n === 10 ? '{' : { ...manifest, run_id: `2000-${n}`, goal: `größe ${n}` },
      });
    }
    const dashboard = new Dashboard(project.ports);
    const list = async (history) => (await dashboard.read({ tab: 'runs', history })).history;
    const { total, runs } = await list({ from: 0 });
    assert.deepEqual([total, runs.length, runs[0].goal], [31, 25, 'the current one']);
    assert.equal((await list({ from: 25 })).runs.at(-1).status, 'UNREADABLE');
    assert.deepEqual(
      (await list({ from: 0, text: 'GRÖßE 33' })).runs.map(({ id }) => id),
      ['2000-33'],
    );
    const past = await dashboard.read({ tab: 'overview', runId: '2000-33' });
    assert.deepEqual([past.run.goal, past.isCurrent], ['größe 33', false]);
  });
});
