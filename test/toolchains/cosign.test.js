import assert from 'node:assert/strict';
import { join } from 'node:path';
import { ensureCosign } from '../../.ci/cosign.mjs';
import { runOffline } from '../../.ci/offline.mjs';
import { openKeys } from '../../src/node/keys.ts';
import { CART, finishedProject } from '../attest/support.js';
import { scratchFolder } from '../support/scratch.js';

describe('cosign', () => {
  it('verifies a receipt offline, and refuses another file, key or payload', async () => {
    const program = ensureCosign();
    const project = await finishedProject();
    const envelope = JSON.parse((await project.cli(['receipt'])).stdout);
    const statement = Buffer.from(envelope.payload, 'base64').toString();
    project.write({
      'receipt.json': envelope,
      'altered.json': { ...envelope, payload: Buffer.from(statement.replace('Tester', 'Nobody')).toString('base64') },
      'key.pem': (await project.cli(['key'])).stdout,
      'other.pem': openKeys(scratchFolder()).publicKey(),
    });
    const at = (name) => join(project.root, name);
    const verifies = ({ receipt = 'receipt.json', key = 'key.pem', file = CART }) => {
      const flags = ['--insecure-ignore-tlog', '--type', 'https://rstack.dev/receipt/v1'];
      const command = [program, 'verify-blob-attestation', ...flags, '--key', at(key), '--signature', at(receipt)];
      return runOffline([...command, at(file)], { HOME: project.home }) === 0;
    };

    assert.deepEqual([{}, { file: 'test/discount.test.js' }].map(verifies), [true, true]);
    const wrong = [{ file: 'package.json' }, { key: 'other.pem' }, { receipt: 'altered.json' }];
    assert.deepEqual(wrong.map(verifies), [false, false, false]);
  });
});
