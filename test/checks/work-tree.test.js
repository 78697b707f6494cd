import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { askToUndo } from '../../src/harness/work/undo.ts';
import { BROKEN_DISCOUNT, contract, WORKING_DISCOUNT } from '../support/cart.js';
import { requestsOf } from '../support/lanes.js';
import { TASK, TestProject } from '../support/project.js';
import { writeFiles } from '../support/scratch.js';

const charged = (project) => project.runJson('artifacts/stages/07-code/code_report.json').files.map(({ path }) => path);
const FILES = Object.keys(WORKING_DISCOUNT);
const STUB = { 'src/tax.js': "export function tax() {\n  throw new Error('not implemented');\n}\n" };
const LINES = 'one\ntwo\nthree\nfour\nfive\nsix\n';

describe('snapshots', () => {
  it('keep exact bytes, and see into nested repositories and past ignore rules', async () => {
    const project = new TestProject({ files: { '.gitattributes': '* text=auto\n', 'd/a.txt': 'a', 'seen.txt': 'a' } });
    const { workTree } = project.ports;
    project.git('init', '--quiet', '--template=', 'nested');
    const before = await workTree.snapshot();
    rmSync(join(project.root, 'd'), { recursive: true });
    symlinkSync('src', join(project.root, 'd'), 'junction');
    project.write({
      'nested/é b.txt': 'a\r\nb\r\n',
      '.gitignore': 'seen.txt\n',
      'seen.txt': 'b',
      'big.bin': Buffer.alloc(33 << 20),
    });
    const after = await workTree.snapshot();

    const paths = (await workTree.changes(before, after)).map(({ path }) => path).sort();
    assert.deepEqual(paths, ['.gitignore', 'big.bin', 'd', 'd/a.txt', 'nested/é b.txt', 'seen.txt']);
    const read = await workTree.read(after, ['nested/é b.txt', 'big.bin', 'absent']);
    assert.deepEqual(
      [...read].map(([path, bytes]) => [path, String(bytes)]),
      [['nested/é b.txt', 'a\r\nb\r\n']],
    );
    assert.equal(await workTree.snapshot(), after);
  });
});

describe('while a task is open', () => {
  it('an undeclared file is a free question, and the person keeps theirs', async () => {
    const project = await new TestProject({ git: false }).claimed();
    project.write(STUB);
    assert.deepEqual((await project.handIn(WORKING_DISCOUNT)).requests, [`undeclared-files:${TASK}`]);
    await project.approve(`undeclared-files:${TASK}`);
    assert.equal((await project.tool('sdlc_validate')).status, 'PASS');
    assert.deepEqual(charged(project), FILES);
    assert.deepEqual(project.events('changed_by_person')[0].files, ['src/tax.js']);
  });

  it('neither a commit nor a retry hides what the builder did', async () => {
    const project = await new TestProject().claimed();
    project.write(STUB);
    project.commit('Hide it');
    await project.handIn(BROKEN_DISCOUNT, { files_modified: [...FILES, 'src/tax.js'] });
    await project.tool('sdlc_build_next');
    const { issues } = await project.handIn(WORKING_DISCOUNT);
    assert.deepEqual(
      issues.map(({ name, file, line }) => [name, file, line]),
      [['no_placeholder_stubs', 'src/tax.js', 2]],
    );
  });

  it('a pull moves the base, also in a file that both changed', async () => {
    const project = new TestProject({ files: { 'list.txt': LINES } });
    project.git('checkout', '--quiet', '-b', 'upstream');
    project.write({ ...STUB, 'list.txt': LINES.replace('one', 'ONE') });
    project.commit('Upstream');
    project.git('checkout', '--quiet', 'main');
    await project.claimed();
    project.write({ ...WORKING_DISCOUNT, 'list.txt': LINES.replace('six', 'SIX') });
    project.git('add', 'src', 'test', 'list.txt');
    project.git('commit', '--quiet', '--message', 'Work');
    project.git('pull', '--quiet', '--rebase', '.', 'upstream');

    assert.equal((await project.handIn({}, { files_modified: [...FILES, 'list.txt'] })).status, 'PASS');
    const [list, ...rest] = project.runJson('artifacts/stages/07-code/code_report.json').files;
    assert.deepEqual([list.added, list.removed, rest.map(({ path }) => path)], [1, 1, FILES]);
  });

  it('a merge of what was just committed in another work tree is no pull', async () => {
    const project = await new TestProject().claimed();
    project.git('worktree', 'add', '--quiet', '-b', 'side', '../side');
    writeFiles(join(project.root, '../side'), WORKING_DISCOUNT);
    project.env.GIT_COMMITTER_DATE = new Date(Date.now() + 2000).toISOString();
    project.git('-C', '../side', 'add', '--all');
    project.git('-C', '../side', 'commit', '--quiet', '--message', 'Work');
    project.git('merge', '--quiet', '--ff-only', 'side');
    assert.equal((await project.handIn({}, { files_modified: FILES })).status, 'PASS');
    assert.deepEqual(charged(project), FILES);
  });

  it('a branch switch holds the run until the person goes on', async () => {
    const project = new TestProject();
    project.git('checkout', '--quiet', '-b', 'other');
    project.write(STUB);
    project.commit('Other');
    project.git('checkout', '--quiet', 'main');
    await project.claimed();
    project.git('checkout', '--quiet', 'other');
    assert.deepEqual((await project.handIn(WORKING_DISCOUNT)).missing_approvals, ['branch-switch']);
    await project.approve('branch-switch');
    assert.equal((await project.handIn(WORKING_DISCOUNT)).status, 'PASS');
    assert.deepEqual(charged(project), FILES);
  });

  it('a new branch from where the work is asks nothing, and the run is then on it', async () => {
    const project = await new TestProject().claimed();
    project.git('checkout', '--quiet', '-b', 'discount');
    project.write(BROKEN_DISCOUNT);
    project.commit('Work');
    project.git('branch', '--move', 'feature/discount');
    assert.equal((await project.handIn(BROKEN_DISCOUNT)).status, 'FAIL');
    project.git('checkout', '--quiet', 'main');
    assert.deepEqual(await requestsOf(project), ['branch-switch']);
    project.git('checkout', '--quiet', 'feature/discount');
    await project.tool('sdlc_build_next');
    assert.equal((await project.handIn(WORKING_DISCOUNT)).status, 'PASS');
    assert.deepEqual(charged(project), FILES);
  });

  it('a lost private store asks once for a new base, which keeps the work in the diff', async () => {
    const project = await new TestProject().claimed();
    project.write(WORKING_DISCOUNT);
    rmSync(project.env.RSTACK_HOME, { recursive: true });
    assert.deepEqual(await requestsOf(project), [`new-base:${TASK}`]);
    await project.approve(`new-base:${TASK}`);
    assert.equal((await project.handIn(WORKING_DISCOUNT)).status, 'PASS');
    assert.deepEqual(charged(project), FILES);
  });
});

describe('without the sandbox', () => {
  it('old failures are shown as old, and what the tests write is not charged', async () => {
    const old =
      "import test from 'node:test';\nimport fs from 'node:fs';\ntest('old', () => { fs.writeFileSync('out.txt', `${Math.random()}`); throw new Error(); });\n";
    const project = new TestProject({
      files: { 'test/old.test.js': old, '.rstack/rstack.config.json': { sandbox: { enabled: false } } },
    });
    await project.planned();
    for (const artifact of await requestsOf(project)) await project.approve(artifact);
    assert.match((await project.tool('sdlc_build_next')).text, /failed before your work[^#]*> - old\n/);
    assert.match((await project.handIn(BROKEN_DISCOUNT)).text, /FAIL[^]*compared[^]*Newly failing: ten percent/);
    await project.tool('sdlc_build_next');
    assert.match(
      (await project.handIn(WORKING_DISCOUNT, { cost: { actual_usd: 0.5 } })).text,
      /PASS[^]*before the work: old\./,
    );
    assert.deepEqual(charged(project), FILES);
    assert.deepEqual(
      project.events('cost_recorded').map(({ usd, basis }) => [usd, basis]),
      [[0.5, 'claimed']],
    );
  });
});

describe('reviewers', () => {
  const review = (status, harness = 'other') => ({
    task_id: TASK,
    validator: 'reviewer',
    harness,
    status,
    checks: [],
    issues: status === 'FAIL' ? [{ name: 'rounding', evidence: 'It rounds the wrong way.' }] : [],
    retry_recommendation: status === 'FAIL' ? 'retry_builder' : 'none',
  });

  it('a FAIL counts, cannot be taken away, and needs a new verdict on new work', async () => {
    const project = await new TestProject().claimed();
    const file = project.runPath(`tasks/${TASK}/validator-code.json`);
    project.write({ ...WORKING_DISCOUNT, [file]: review('FAIL') });
    await project.tool('sdlc_validate', { builder: contract(), dry_run: true });
    project.write({ [file]: review('PASS') });
    assert.match((await project.handIn(WORKING_DISCOUNT)).text, /FAIL[^]*rounds the wrong way/);
    await project.tool('sdlc_build_next');
    assert.deepEqual((await project.handIn({ 'README.md': 'Rounds.' })).requests, [`review-code:${TASK}`]);
    project.write({ [file]: review('PASS') });
    assert.equal((await project.tool('sdlc_validate')).status, 'PASS');
  });

  it('a policy that is not met offers a waiver, and a missing identity is said', async () => {
    const review_policy = { require_cross_harness_review: true, fallback_behavior: 'block' };
    const project = await new TestProject({ files: { '.rstack/policy.json': { review_policy } } }).claimed();
    project.write({
      ...WORKING_DISCOUNT,
      [project.runPath(`tasks/${TASK}/validator-code.json`)]: review('PASS', 'same'),
    });
    assert.match(
      (await project.tool('sdlc_validate', { builder: contract(), dry_run: true })).text,
      /builder names no harness/,
    );
    assert.deepEqual((await project.handIn(WORKING_DISCOUNT, { harness: 'same' })).requests, [
      `independence-waiver:${TASK}`,
    ]);
    await project.reject(`independence-waiver:${TASK}`);
    assert.equal((await project.tool('sdlc_validate')).retry_recommendation, 'block');
  });

  it('the registry cannot clear read-only, and an unknown check fails', async () => {
    const files = {
      '.rstack/validators/registry.json': { '07-code': { read_only: false, required_checks: ['vibes'] } },
    };
    const project = new TestProject({ files });
    await project.claimed();
    assert.match((await project.handIn(WORKING_DISCOUNT)).text, /FAIL[^]*required_check_vibes/);
    assert.equal(project.runJson(`tasks/${TASK}/validation.json`).validator_profile.read_only, true);
  });
});

describe('taking work back', () => {
  let project;
  before(async () => {
    project = await new TestProject({ files: { 'list.txt': LINES } }).claimed();
    await project.handIn({ ...WORKING_DISCOUNT, 'list.txt': LINES.replace('one', 'ONE') });
  });

  it('rollback restores a verified checkpoint and no other', async () => {
    const rollBack = async (stage_id) => (await project.tool('sdlc_rollback', { stage_id })).status;
    const report = project.runPath('artifacts/stages/07-code/code_report.json');
    const original = project.read(report);
    project.write({ [report]: '{}', [project.runPath('checkpoints/08-testing/test_report.json')]: '{}' });
    const outcomes = [
      await rollBack('07-code'),
      await rollBack('08-testing'),
      await rollBack('02-requirements'),
      await rollBack('../x'),
    ];
    assert.deepEqual(outcomes, ['SUCCESS', 'CORRUPT', 'NO_CHECKPOINT', 'INVALID_STAGE']);
    assert.equal(project.read(report), original);
  });

  it('undo stops at a conflict', async () => {
    project.write({ 'list.txt': LINES.replace('one', 'uno') });
    assert.deepEqual((await project.tool('sdlc_rollback', { task_id: TASK })).conflicts, ['list.txt']);
  });

  it('undo waits for a person, leaves their edits alone, and can be taken back', async () => {
    const mine = LINES.replace('six', 'mine');
    project.write({ 'list.txt': mine.replace('one', 'ONE'), 'notes.txt': 'mine' });
    await project.tool('sdlc_rollback', { task_id: TASK });
    assert.ok(project.has('test/discount.test.js'));
    await project.approve(`undo:${TASK}`);
    assert.deepEqual(
      [project.has('test/discount.test.js'), project.read('list.txt'), project.read('notes.txt')],
      [false, mine, 'mine'],
    );
    assert.equal(project.git('diff', '--name-only'), 'list.txt\n');

    await askToUndo(project.ports, { redo: true });
    await project.approve(`redo:${TASK}`);
    assert.deepEqual(
      [project.read('src/cart.js'), project.read('list.txt')],
      [WORKING_DISCOUNT['src/cart.js'], mine.replace('one', 'ONE')],
    );
  });
});
