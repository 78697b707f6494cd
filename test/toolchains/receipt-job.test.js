import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { openKeys } from '../../src/node/keys.ts';
import { finishedProject } from '../attest/support.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';

describe('the CI job in the manual', () => {
  it('passes a change with its receipt, and refuses one without', async () => {
    const [, workflow] = /```yaml\n([^]*?)```/.exec(readFileSync('docs/receipts.md', 'utf8'));
    const { run } = parse(workflow).jobs.receipt.steps.find(({ name }) => name === 'Verify');
    const home = scratchFolder();
    const files = { '.rstack/keys/me.pem': openKeys(join(home, '.rstack')).publicKey() };
    const project = await finishedProject({ home, files });
    project.git('checkout', '--quiet', '-b', 'discount');

    async function job() {
      const runner = scratchFolder();
      const [cwd, RUNNER_TEMP, GITHUB_STEP_SUMMARY] = ['change', 'temp', 'summary.md'].map((name) =>
        join(runner, name),
      );
      mkdirSync(RUNNER_TEMP);
      symlinkSync(resolve('.'), join(runner, 'rstack'));
      project.git('clone', '--quiet', '.', cwd);
      const env = { RUNNER_TEMP, GITHUB_STEP_SUMMARY, GITHUB_BASE_REF: 'main', HOME: runner, RSTACK_HOME: '' };
      const { code, stderr } = await project.spawn('bash', ['-eo', 'pipefail', '-c', run], { cwd, env });
      assert.equal(stderr, '');
      return [code, readFileSync(GITHUB_STEP_SUMMARY, 'utf8').split('\n')[0]];
    }

    project.commit('Add a discount');
    assert.deepEqual(await job(), [1, '# Refused: 2 findings']);
    await project.cli(['receipt', '--out', '.rstack/receipts/discount.json']);
    project.commit('Add its receipt');
    assert.deepEqual(await job(), [0, '# Verified']);
    writeFiles(project.root, { 'src/extra.js': '' });
    project.commit('Add more');
    assert.deepEqual(await job(), [1, '# Refused: 1 finding']);
  });
});
