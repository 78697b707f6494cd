import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { auditAttestations } from '../../src/core/attest/audit.ts';
import { parsePublicKeys, signEnvelope } from '../../src/core/attest/dsse.ts';
import { slotOf } from '../../src/core/attest/names.ts';
import { signAttestation } from '../../src/core/attest/signature.ts';
import { verifyReceipts } from '../../src/core/attest/verify-receipts.ts';
import { readJson } from '../../src/core/formats/reading.ts';
import { attestationEnvelopeFormat } from '../../src/generated/formats.ts';
import { issueReceipt } from '../../src/harness/attest/receipt.ts';
import { verifyRun } from '../../src/harness/attest/verify.ts';
import { openKeys } from '../../src/node/keys.ts';
import { scratchFolder } from '../support/scratch.js';
import { alterations, BUILDER, envelopesOf, findingsOf, finishedProject, RELEASE, VALIDATOR } from './support.js';

const bytesOf = (value) => Buffer.from(typeof value === 'string' ? value : JSON.stringify(value));

describe('tampering', () => {
  let project, verified, envelopes, receipt, statement;

  before(async () => {
    project = await finishedProject();
    verified = await verifyRun(project.ports);
    envelopes = Object.fromEntries(envelopesOf(project).map((name) => [name, project.runJson(`attestations/${name}`)]));
    receipt = JSON.parse((await issueReceipt(project.ports)).json);
    statement = JSON.parse(Buffer.from(receipt.payload, 'base64'));
  });

  /** The types of finding in the envelopes alone, without the help of the release's digests of them. */
  function audit(changed, overrides = {}) {
    const stored = Object.entries({ ...envelopes, ...changed })
      .filter(([, value]) => value)
      .map(([name, value]) => ({
        ...slotOf(name),
        reading: readJson(name, bytesOf(value), { format: attestationEnvelopeFormat }),
      }));
    const secrets = [project.ports.keys.secret('attestation')];
    const { findings } = auditAttestations({ ...verified, stored, secrets, keyIsSet: false, ...overrides });
    return findings.map(({ type }) => type);
  }

  function check(envelope) {
    const trusted = parsePublicKeys(project.ports.keys.publicKey(), 'key');
    const receipts = [{ name: 'receipt', bytes: bytesOf(envelope) }];
    return verifyReceipts({ receipts, trusted, read: project.ports.checkout.read }).findings.map(({ type }) => type);
  }

  const unsigned = (envelope) => ({ ...envelope, signature: { type: 'unsigned', value: '' } });

  it('finds nothing in what was not touched', () => {
    assert.deepEqual(Object.keys(envelopes), [BUILDER, VALIDATOR, RELEASE]);
    assert.deepEqual([verified.findings, audit({}), check(receipt)], [[], [], []]);
  });

  it('catches every field of every attestation, altered in turn', () => {
    const cases = Object.entries(envelopes).flatMap(([name, envelope]) =>
      [...alterations(envelope)].map(([what, altered]) => [`${name} ${what}`, { [name]: altered }]),
    );
    assert.ok(cases.length > 200);
    assert.deepEqual(
      cases.filter(([, changed]) => !audit(changed).length).map(([what]) => what),
      [],
    );
  });

  it('catches every subject, edited and then removed in turn', async () => {
    const paths = new Set(verified.files.map(({ file }) => file.path));
    assert.ok(paths.size >= 9);
    for (const path of paths) {
      const original = project.read(path);
      project.write({ [path]: `${original} ` });
      assert.ok((await findingsOf(project)).includes(`stale ${path}`), `${path} edited`);
      rmSync(join(project.root, path));
      assert.ok((await findingsOf(project)).includes(`stale ${path}`), `${path} removed`);
      project.write({ [path]: original });
    }
    assert.deepEqual(await findingsOf(project), []);
  });

  it('names each fault, even in an envelope that is signed anew', () => {
    const resigned = (name, edit) => {
      const copy = structuredClone(envelopes[name]);
      delete copy.signature;
      edit(copy);
      return { [name]: signAttestation(copy, project.ports.keys.secret('attestation')) };
    };
    const cases = [
      [resigned(BUILDER, ({ subject }) => (subject.run_id = 'other')), ['mismatched-subject']],
      [resigned(BUILDER, ({ subject }) => (subject.task_id = 'other')), ['mismatched-subject']],
      [resigned(BUILDER, ({ subject }) => (subject.files = [])), ['mismatched-subject']],
      [resigned(BUILDER, ({ subject }) => subject.files.push({ path: '../outside' })), ['mismatched-subject']],
      [resigned(BUILDER, (envelope) => (envelope.predicateType = 'example/v9')), ['invalid-predicate']],
      [resigned(BUILDER, ({ predicate }) => (predicate.status = 'GREAT')), ['invalid-predicate']],
      [resigned(BUILDER, ({ predicate }) => (predicate.task_id = 'other')), ['invalid-predicate']],
      [resigned(VALIDATOR, ({ predicate }) => (predicate.status = 'FAIL')), ['invalid-predicate']],
      [resigned(RELEASE, (envelope) => (envelope.schema = 'example/v9')), ['schema']],
      [{ [VALIDATOR]: envelopes[BUILDER] }, ['invalid-predicate']],
      [{ [BUILDER]: '{"schema":' }, ['malformed']],
      [{ [BUILDER]: undefined, [RELEASE]: undefined }, ['missing', 'missing']],
      [{ [BUILDER]: unsigned(envelopes[BUILDER]) }, ['signature']],
      [{ [BUILDER]: { ...envelopes[BUILDER], signature: { type: 'sigstore', value: 'x' } } }, ['signature']],
      [
        {
          [BUILDER]: {
            ...envelopes[BUILDER],
            predicateType: 'x',
            subject: {
              run_id: 'x',
              task_id: '001-change',
              tree: envelopes[BUILDER].subject.tree,
              files: [{ path: 'a' }],
            },
          },
        },
        ['mismatched-subject', 'invalid-predicate', 'signature'],
      ],
    ];
    cases.forEach(([changed, expected], index) => assert.deepEqual(audit(changed), expected, `case ${index}`));
  });

  it("accepts unsigned envelopes only in another tool's run, with no key set and none signed", () => {
    const stripped = Object.fromEntries(
      Object.entries(envelopes).map(([name, envelope]) => [name, unsigned(envelope)]),
    );
    const run = { ...verified.run, plan: { ...verified.run.plan, lane: undefined } };
    assert.deepEqual(audit(stripped, { run }), []);
    assert.equal(audit(stripped).length, 3);
    assert.equal(audit(stripped, { run, keyIsSet: true }).length, 3);
    assert.equal(audit({ [BUILDER]: stripped[BUILDER] }, { run }).length, 1);
    assert.equal(audit({}, { secrets: [] }).length, 3);
  });

  it('catches every field of the receipt, altered in turn', () => {
    const cases = [...alterations(statement)].map(([what, altered]) => [
      what,
      { ...receipt, payload: bytesOf(altered).toString('base64') },
    ]);
    assert.ok(cases.length > 100);
    const missed = [...cases, ...alterations(receipt)].filter(([, envelope]) => !check(envelope).length);
    // DSSE has verifiers ignore members that they do not know, and makes the key id optional.
    assert.deepEqual(
      missed.map(([what]) => what),
      [' added to', 'signatures.0 added to', 'signatures.0.keyid removed'],
    );
  });

  it('refuses a receipt from another key, and one that a trusted key signed for the wrong thing', () => {
    const signed = (edit, keys = project.ports.keys) => {
      const copy = structuredClone(statement);
      edit(copy);
      return check(signEnvelope(JSON.stringify(copy), keys));
    };
    assert.deepEqual(
      signed(() => {}, openKeys(scratchFolder())),
      ['signature'],
    );
    assert.deepEqual(
      signed(({ predicate }) => (predicate.status = 'IN_PROGRESS')),
      ['unfinished'],
    );
    assert.deepEqual(
      signed(({ predicate }) => (predicate.tasks[0].status = 'FAIL')),
      ['unfinished'],
    );
    assert.deepEqual(
      signed(({ subject }) => subject.pop()),
      ['mismatched-subject'],
    );
    assert.deepEqual(
      signed((copy) => (copy.predicateType = 'https://example.com/other')),
      ['invalid-predicate'],
    );
  });
});
