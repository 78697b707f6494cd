import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { canonicalJson } from '../../src/core/attest/signature.ts';
import { sha256 } from '../../src/core/digest.ts';
import { askToRecheck } from '../../src/harness/attest/recheck-request.ts';
import { issueReceipt } from '../../src/harness/attest/receipt.ts';
import { verifyRun } from '../../src/harness/attest/verify.ts';
import { readReview } from '../../src/harness/review/review.ts';
import { openKeys } from '../../src/node/keys.ts';
import { BROKEN_DISCOUNT, RIGHT, WORKING_DISCOUNT, WRONG } from '../support/cart.js';
import { TestProject } from '../support/project.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { BUILDER, CART, findingsOf, finishedProject, QUICK_TESTS, RELEASE, VALIDATOR } from './support.js';

describe('the signing key', () => {
  it('is made once, for its owner alone, with a secret for each purpose', () => {
    const home = scratchFolder();
    const keys = openKeys(home);
    assert.equal(keys.exists(), false);
    assert.equal(keys.publicKey(), openKeys(home).publicKey());
    assert.equal(keys.secret('memory'), openKeys(home).secret('memory'));
    assert.notEqual(keys.secret('memory'), keys.secret('attestation'));
    assert.equal(statSync(join(home, 'signing-key.pem')).mode & 0o077, process.platform === 'win32' ? 0o066 : 0);
  });

  it('is never replaced when it is damaged', () => {
    const home = scratchFolder();
    writeFiles(home, { 'signing-key.pem': 'half a key' });
    assert.throws(() => openKeys(home).publicKey(), /not an Ed25519 private key/);
  });
});

describe('attestations', () => {
  it('cover the real diff of each attempt, and the review compares them', async () => {
    const env = { RSTACK_ATTESTATION_KEY: ' shared ' };
    const project = await new TestProject({ files: { ...QUICK_TESTS, 'notes.txt': 'old\n' }, env }).claimed();
    await project.handIn(BROKEN_DISCOUNT);
    assert.equal(project.runJson(`attestations/${VALIDATOR}`).predicate.status, 'FAIL');
    assert.match((await issueReceipt(project.ports)).reason, /Only a finished run/);
    const failed = project.read(project.runPath(`attestations/${BUILDER}`));

    await project.tool('sdlc_build_next');
    project.write(WORKING_DISCOUNT);
    const working = await readReview(project.ports);
    assert.equal(working.headline, 'Work is under way');
    assert.equal(working.canRecheck, false);

    rmSync(join(project.root, 'notes.txt'));
    symlinkSync('cart.js', join(project.root, 'src/basket.js'));
    const files_modified = [...Object.keys(WORKING_DISCOUNT), 'notes.txt', 'src/basket.js'];
    await project.handIn({}, { files_modified, model: 'some-model' });
    assert.deepEqual(await findingsOf(project), []);

    const { signature, ...signed } = project.runJson(`attestations/${BUILDER}`);
    assert.equal(signature.value, createHmac('sha256', 'shared').update(canonicalJson(signed)).digest('hex'));
    assert.equal(signed.subject.commit, project.git('rev-parse', 'HEAD').trim());
    assert.equal(signed.producer.model, 'some-model');
    assert.deepEqual(
      signed.subject.files.filter(({ change }) => change).map(({ path, change, sha256 }) => [path, change, sha256]),
      [
        ['notes.txt', 'deleted', null],
        ['src/basket.js', 'added', sha256('cart.js')],
        [CART, 'modified', sha256(WORKING_DISCOUNT[CART])],
        ['test/discount.test.js', 'added', sha256(WORKING_DISCOUNT['test/discount.test.js'])],
      ],
    );

    const { detail } = await readReview(project.ports, { group: BUILDER, comparison: 'attempt-2' });
    const diffs = Object.fromEntries(detail.sections.map(({ heading, body }) => [heading, body]));
    assert.ok(diffs[CART].includes(`-  return ${WRONG};\n+  return ${RIGHT};`), diffs[CART]);
    assert.match(diffs['notes.txt'], /^-old$/m);
    assert.equal(diffs['test/discount.test.js'], undefined);

    project.write({ 'notes.txt': 'old\n' });
    assert.deepEqual(await findingsOf(project), ['stale notes.txt']);
    // Both are genuine, and the first attempt's is still not the one that passed.
    project.write({ ...BROKEN_DISCOUNT, [project.runPath(`attestations/${BUILDER}`)]: failed });
    assert.ok((await findingsOf(project)).includes(`mismatched-subject ${BUILDER}`));
  });

  it('show drift, and attest it anew only once a person agrees and the tests pass', async () => {
    const project = await finishedProject();
    assert.equal((await askToRecheck(project.ports)).code, 'no_drift');

    project.write({ [CART]: BROKEN_DISCOUNT[CART] });
    const review = await readReview(project.ports);
    assert.equal(review.headline, '1 file drifted');
    assert.ok(review.detail.sections[0].body.includes(`-  return ${RIGHT};\n+  return ${WRONG};`));
    assert.equal((await issueReceipt(project.ports)).code, 'unverified');
    await askToRecheck(project.ports);
    await assert.rejects(project.approve('recheck'), /did not pass/);
    assert.deepEqual(await findingsOf(project), [`stale ${CART}`]);

    const test = 'test/discount.test.js';
    project.write({
      [test]: `${WORKING_DISCOUNT[test].replace("test('", "test.skip('")}test('other', () => assert.ok(total));\n`,
    });
    await askToRecheck(project.ports);
    await assert.rejects(project.approve('recheck'), /did not pass.*skip/s);
    project.write({ [test]: WORKING_DISCOUNT[test] });

    const commented = `// Whole cents.\n${WORKING_DISCOUNT[CART]}`;
    await askToRecheck(project.ports);
    project.write({ [CART]: commented });
    await assert.rejects(project.approve('recheck'), /no longer as you were shown/);

    const asked = await project.cli(['verify', '--recheck']);
    assert.equal(asked.code, 1);
    assert.deepEqual(await findingsOf(project), [`stale ${CART}`]);
    await project.approve('recheck');
    const { findings, files } = await verifyRun(project.ports);
    assert.deepEqual(findings, []);
    assert.deepEqual(
      files.filter(({ file }) => file.path === CART).map(({ state, by }) => [state, by]),
      [
        ['superseded', 'recheck-1'],
        ['intact', undefined],
      ],
    );
    const { receipt } = await issueReceipt(project.ports);
    assert.equal(receipt.files.find(({ path }) => path === CART).sha256, sha256(commented));
    assert.equal(receipt.overrides.at(-1).artifact, 'recheck');

    project.write({ [project.runPath('artifacts/stages/08-testing/test_report.json')]: { passed: 999 } });
    assert.equal((await askToRecheck(project.ports)).code, 'record_drifted');
  });

  it('never show stored bytes that do not have their digest', async () => {
    const project = await finishedProject();
    const path = project.runPath('plan.md');
    const approved = project.read(path);
    project.write({ [path]: `${approved}\nAlso drop the database.\n` });
    assert.match((await readReview(project.ports)).detail.sections[0].body, /^\+Also drop the database\.$/m);

    writeFiles(project.ports.store.vault.root, { [`kept/${sha256(approved)}`]: 'Also drop the database.' });
    assert.match((await readReview(project.ports)).detail.sections[0].body, /does not match its digest/);

    rmSync(join(project.root, project.runPath(`attestations/${RELEASE}`)));
    const { code, stdout } = await project.cli(['verify', '--json']);
    assert.equal(code, 1);
    assert.deepEqual(
      JSON.parse(stdout).findings.map(({ type }) => type),
      ['missing'],
    );
  });
});
