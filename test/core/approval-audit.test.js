import assert from 'node:assert/strict';
import { auditLedger, Ledger, nextTimestamp } from '../../src/core/approvals/audit.ts';
import { storedRecords } from '../../src/harness/state/stored-records.ts';

const at = (seconds) => new Date(Date.UTC(2027, 0, 1, 0, 0, seconds)).toISOString();
const record = (id, changes) => ({
  id,
  artifact: 'plan.md',
  status: 'APPROVED',
  approver: 'Tester',
  timestamp: at(600),
  run_id: 'run',
  ...changes,
});

const RULES = { runId: 'run', spent: [], managers: [] };
const ledgerOf = (text) => new Ledger(storedRecords(Buffer.from(text)), RULES);

describe('the approval audit', () => {
  const cases = [
    ['a sound record decides', [record('a')], 'APPROVED'],
    ['the latest record wins', [record('a'), record('b', { status: 'CONSUMED' })], 'CONSUMED'],
    ['a record from before run stamps counts', [record('a', { run_id: undefined })], 'APPROVED'],
    ['a sound record after a malformed one counts', [record('a', { status: 'ok' }), record('b')], 'APPROVED'],
    ['junk between records is passed over', [record('a'), null, 7, 'x'], 'APPROVED'],
    ['half a minute of clock skew is allowed', [record('a'), record('b', { timestamp: at(570) })], 'APPROVED'],
    [
      'a verified dashboard record counts',
      [record('a', { source: 'dashboard', actor: { tokenVerified: true } })],
      'APPROVED',
    ],
    ['lower case is no synonym', [record('a', { status: 'approved' })]],
    ['a record needs an id', [record(undefined)]],
    ['a record needs an approver', [record('a', { approver: ' ' })]],
    ['a record needs a date', [record('a', { timestamp: 'soon' })]],
    ["another run's record opens nothing", [record('a', { run_id: 'other' })]],
    ['a dashboard record needs its token', [record('a', { source: 'business-hub' })]],
    ['a malformed latest record does not fall back', [record('a'), record('b', { status: 'CONSUMD' })]],
    ['a replayed id poisons the history for good', [record('a'), record('a'), record('b')]],
    ['a backdated record poisons the history', [record('a'), record('b', { timestamp: at(0) })]],
  ];
  for (const [name, records, status] of cases) {
    it(name, () => {
      const ledger = ledgerOf(JSON.stringify([record('other', { artifact: 'other.md' }), ...records]));
      assert.equal(ledger.latest.get('plan.md')?.status, status);
      if (!status) assert.ok(ledger.findings.length);
    });
  }

  it('finds a record whose name another tool wrote with escapes', () => {
    const text = JSON.stringify([record('a', { artifact: 'café.md' })]).replace('é', '\\u00e9');
    assert.equal(ledgerOf(text).latest.get('café.md').id, 'a');
  });

  it('does not parse a ledger for a name that is not in it', () => {
    const ledger = ledgerOf('[{"artifact": "plan.md", cut short');
    assert.equal(ledger.latest.get('other.md'), undefined);
    assert.throws(() => ledger.latest.get('plan.md'), /damaged/);
  });

  it('refuses a path as an artifact', () => {
    assert.equal(auditLedger([record('a', { artifact: '../plan.md' })], RULES).latest.size, 0);
  });

  it('never dates a record before the one that it follows', () => {
    assert.equal(nextTimestamp(auditLedger([record('a')], RULES), 'plan.md', at(0)), at(600));
  });
});
