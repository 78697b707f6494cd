import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { WORKING_DISCOUNT } from '../support/cart.js';
import { TestProject } from '../support/project.js';

// The fixture is what version 0.1.0 stored. It is never regenerated: every later version must open it as it is.
describe('a run that version 0.1.0 finished', () => {
  it('opens whole, fits the schemas, and still verifies', async () => {
    const project = new TestProject({
      git: false,
      files: WORKING_DISCOUNT,
      env: { RSTACK_ATTESTATION_KEY: 'fixture' },
    });
    cpSync('test/fixtures/finished-run', join(project.root, '.rstack'), { recursive: true });
    const { run, problems, requests } = await project.status();
    assert.deepEqual([run.status, run.lane, problems, requests], ['DONE', 'standard', [], []]);
    assert.deepEqual(
      run.tasks.map(({ status, attempts }) => `${status} ${attempts}`),
      ['PASS 1', 'PASS 1', 'PASS 2', 'PASS 1', 'PASS 1'],
    );
    assert.equal((await project.tool('sdlc_decisions')).decisions[0].resolution, 'Up');
    for (const command of [['validate', '--schemas'], ['verify']]) {
      const { code, stdout } = await project.cli(command);
      assert.equal(code, 0, stdout);
    }
  });
});
