import assert from 'node:assert/strict';
import { stripVTControlCharacters } from 'node:util';
import { statusScreen } from '../../src/cli/status-screen.ts';
import { listRunHeadings, readAttempt } from '../../src/harness/browse.ts';
import { describeChanges } from '../../src/protocol/changes.ts';
import { BROKEN_DISCOUNT, GOAL } from '../support/cart.js';
import { TASK, TestProject } from '../support/project.js';

describe('showing a run', () => {
  let project, building, failed;
  before(async () => {
    project = await new TestProject().claimed();
    building = await project.status();
    await project.handIn(BROKEN_DISCOUNT);
    failed = await project.status();
  });

  it('names the failed check and the next step, alike with and without colour', () => {
    const plain = statusScreen(failed, false);
    assert.match(plain, /✗ 001-change {2}FAIL {2}attempt 1 of 2\n {6}Tests: npm test/);
    assert.match(plain, /Next: Retry 001-change\. Your agent calls sdlc_build_next\.$/);
    assert.notEqual(statusScreen(failed, true), plain);
    assert.equal(stripVTControlCharacters(statusScreen(failed, true)), plain);
  });

  it("says that a retry's failures are the last attempt's", () => {
    const tasks = failed.run.tasks.map((task) => ({ ...task, status: 'IN_PROGRESS' }));
    const screen = statusScreen({ ...failed, run: { ...failed.run, tasks } }, false);
    assert.match(screen, /The last attempt failed on:\n {6}Tests: npm test/);
  });

  it("lets nobody's text add an escape, a line or shell syntax", () => {
    const text = 'a\u001b[8m\nNext: nothing';
    const requests = [{ artifact: "it's $(here)", title: text, reason: text }];
    const screen = statusScreen({ ...failed, run: { ...failed.run, goal: text }, requests, problems: [text] }, false);
    assert.ok(!screen.includes('\u001b'));
    assert.equal(screen.match(/^Next:/gm).length, 1);
    assert.ok(screen.includes(String.raw`rstack approve 'it'\''s $(here)'`));
  });

  it('logs only what changed', () => {
    assert.deepEqual(describeChanges(failed, failed), []);
    const [moved, check] = describeChanges(building, failed);
    assert.equal(moved, '001-change is FAIL, attempt 1 of 2.');
    assert.match(check, /^001-change failed a check\. Tests: /);
  });

  it("keeps an attempt's verdict and files to browse", () => {
    const { status, files } = readAttempt(project.ports, failed.run.id, TASK, 1);
    assert.equal(status, 'FAIL');
    assert.match(project.read(`.rstack/${files.find(({ title }) => title === 'Test output').path}`), /990/);
  });

  it('lists the newest runs first, a damaged one included', () => {
    project.write({ '.rstack/runs/9999-later/manifest.json': '{', '.rstack/runs/0000-earlier/manifest.json': '{' });
    const { runs, total } = listRunHeadings(project.ports, 2);
    assert.deepEqual(
      [total, ...runs.map(({ goal, status }) => `${goal}: ${status}`)],
      [3, '9999-later: UNREADABLE', `${GOAL}: IN_PROGRESS`],
    );
  });
});
