import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pinRun } from '../../src/harness/run-control.ts';
import { BROKEN_DISCOUNT, WORKING_DISCOUNT } from '../support/cart.js';
import { requestsOf } from '../support/lanes.js';
import { TASK, TestProject } from '../support/project.js';

const RUN_CHANGE = 'outside-change:run';
const clean = (project) => project.git('clean', '--quiet', '-fdx');

function filesOf(project) {
  const folder = join(project.root, project.runPath('.'));
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
}

describe('a run that git clean removes', () => {
  it('comes back whole with Restore, and goes on to a verified DONE', async () => {
    const project = await new TestProject().claimed();
    await project.handIn(BROKEN_DISCOUNT);
    await project.tool('sdlc_build_next');
    const { 'events.jsonl': events, ...before } = filesOf(project);
    clean(project);
    assert.equal(project.has('.rstack'), false);
    const refused = await project.tool('sdlc_start', { goal: 'another' });
    assert.equal(refused.error, 'outside_change');
    assert.match(refused.next_action, /`rstack reject outside-change:run` to restore/);
    assert.match((await project.status()).requests[0].reason, /was removed from the project/);

    await project.reject(RUN_CHANGE);
    const { 'events.jsonl': eventsAfter, ...after } = filesOf(project);
    assert.deepEqual(after, before);
    assert.equal(JSON.parse(eventsAfter.replace(events, '')).type, 'outside_change_restored');
    assert.equal((await project.handIn(WORKING_DISCOUNT)).status, 'PASS');
    assert.equal((await project.cli(['verify'])).code, 0);
    assert.doesNotMatch(project.git('status', '--porcelain', '-uall', '.rstack'), /runs|session/);
  });

  it('keeps its history when the agent goes on writing in its folder', async () => {
    const project = await new TestProject().claimed();
    const events = project.read(project.runPath('events.jsonl'));
    const contract = project.runPath(`tasks/${TASK}/builder.json`);
    clean(project);
    project.write({ [contract]: {} });
    const call = { tool_name: 'Bash', tool_input: { command: 'ls' }, cwd: project.root };
    assert.equal((await project.cli(['guard', '--host', 'generic'], { input: JSON.stringify(call) })).code, 0);
    assert.equal((await project.tool('sdlc_validate')).error, 'outside_change');
    await project.reject(RUN_CHANGE);
    assert.ok(project.read(project.runPath('events.jsonl')).startsWith(events));
  });

  it('is gone for good once the person keeps that', async () => {
    const project = await new TestProject().planned();
    clean(project);
    await project.approve(RUN_CHANGE);
    assert.deepEqual([(await project.status()).next.kind, project.has('.rstack/runs')], ['start', false]);
    assert.deepEqual(project.ports.runCopies.ids(), []);
  });

  it('holds up nothing if it was finished, and is listed for whoever wants it back', async () => {
    const project = await new TestProject().claimed();
    await project.handIn(WORKING_DISCOUNT);
    project.git('add', 'src', 'test');
    clean(project);
    assert.deepEqual(await requestsOf(project), []);

    const [{ run_id, status }] = JSON.parse((await project.cli(['runs', '--json'])).stdout);
    assert.equal(status, 'removed');
    await pinRun(project.ports, run_id);
    await project.reject(RUN_CHANGE);
    assert.equal((await project.cli(['receipt'])).code, 0);
  });

  it('is copied again after its ledger was cut short', async () => {
    const project = await new TestProject({ git: false }).planned();
    project.write({ [project.runPath('events.jsonl')]: '' });
    await project.approve('plan.md');
    rmSync(join(project.root, '.rstack'), { recursive: true });
    await project.reject(RUN_CHANGE);
    assert.deepEqual(
      project.runLines('events.jsonl').map(({ type }) => type),
      ['approval_gate', 'outside_change_restored'],
    );
  });
});
