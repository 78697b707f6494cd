import assert from 'node:assert/strict';
import { join } from 'node:path';
import { askToRecheck } from '../../src/harness/attest/recheck-request.ts';
import { checkReceipts } from '../../src/node/receipt-files.ts';
import { buildNext, follow, plan } from '../support/lanes.js';
import { TestProject } from '../support/project.js';
import { CART, finishedProject } from './support.js';

const withPacks = (...enabled_packs) => ({
  files: { '.rstack/rstack.config.json': { enabled_packs, sandbox: { command: 'node --test' } } },
});

describe('packs that act on attestations', () => {
  it('attestations leaves a receipt when the run finishes, and renews it after a recheck', async () => {
    const project = await finishedProject(withPacks('attestations'));
    project.write({ '../key.pem': project.ports.keys.publicKey() });
    const check = { receipts: [join(project.root, '.rstack/receipts')], keys: [join(project.root, '../key.pem')] };
    const findings = async () => (await checkReceipts(project.ports, check)).findings.map(({ type }) => type);
    assert.deepEqual(await findings(), []);

    project.write({ [CART]: `${project.read(CART)}// In cents.\n` });
    assert.deepEqual(await findings(), ['stale']);
    await project.approve((await askToRecheck(project.ports)).artifact);
    assert.deepEqual(await findings(), []);
  });

  for (const packs of [['drift-detection'], []]) {
    it(`a verdict ${packs.length ? 'warns' : 'says nothing'} of drift with the packs [${packs}]`, async () => {
      const project = await plan(new TestProject(withPacks(...packs)), 'full');
      const transcript = project.runPath('artifacts/stages/01-transcript/transcript.json');
      await follow(project, ({ next }) => next.kind === 'build' && project.has(transcript));
      project.write({ [transcript]: { goals: ['Something else'] } });
      const { status, text } = await buildNext(project);
      assert.equal(status, 'PASS', text);
      assert.equal(/earlier_work_intact.*transcript\.json/.test(text), packs.length > 0, text);
    });
  }
});
