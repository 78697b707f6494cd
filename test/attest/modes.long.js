import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { issueReceipt } from '../../src/harness/attest/receipt.ts';
import { askToRecheck } from '../../src/harness/attest/recheck-request.ts';
import { WORKING_DISCOUNT } from '../support/cart.js';
import { TestProject } from '../support/project.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { CART, findingsOf, finishedProject, QUICK_TESTS } from './support.js';

/** Commits the finished work with its receipt, and returns a way to verify it in a clone that has no submodule's files. */
async function pushed(project) {
  const scratch = scratchFolder();
  const clone = join(scratch, 'clone');
  const issued = await issueReceipt(project.ports);
  assert.ok(issued.json, issued.reason);
  writeFiles(scratch, { 'key.pem': project.ports.keys.publicKey(), 'receipt.json': issued.json });
  project.commit('Finish');
  project.git('clone', '--quiet', '.', clone);
  const base = project.git('rev-parse', 'HEAD~1').trim();
  const args = ['verify', '--json', '--receipt', '../receipt.json', '--key', '../key.pem', '--base', base];
  const verify = async () => JSON.parse((await project.cli(args, { cwd: clone })).stdout).findings;
  return { clone, verify: async () => (await verify()).map(({ message }) => message) };
}

async function withSubmodule() {
  const library = new TestProject({ sample: false, files: { 'rates.txt': '1\n', 'other.txt': '' } });
  const project = new TestProject({ files: QUICK_TESTS });
  project.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library.root, 'rates');
  project.commit('Add the rates');
  return project.claimed();
}

describe('a receipt', () => {
  it("holds a file's mode, which can drift and be checked again", async () => {
    const project = await finishedProject();
    chmodSync(join(project.root, CART), 0o755);
    assert.deepEqual(await findingsOf(project), [`stale ${CART}`]);
    await askToRecheck(project.ports);
    await project.approve('recheck');

    const { clone, verify } = await pushed(project);
    assert.deepEqual(await verify(), []);
    chmodSync(join(clone, CART), 0o644);
    assert.deepEqual(await verify(), [`${CART} has another file mode since it was tested`]);
    project.git('-C', clone, 'config', 'core.fileMode', 'false');
    assert.deepEqual(await verify(), []);
  });

  it('names a submodule by its commit, once that holds the tested files and no others', async () => {
    const project = await withSubmodule();
    await project.handIn({ ...WORKING_DISCOUNT, 'rates/rates.txt': '2\n' });
    assert.match((await issueReceipt(project.ports)).reason, /Commit the changes in rates/);
    const commit = () => project.git('-C', 'rates', 'commit', '--quiet', '--all', '--message', 'Raise');
    project.write({ 'rates/other.txt': 'untested' });
    commit();
    assert.match((await issueReceipt(project.ports)).reason, /rates\/other\.txt has changed/);
    project.write({ 'rates/other.txt': '' });
    commit();

    const { clone, verify } = await pushed(project);
    assert.deepEqual(await verify(), []);
    project.git('-C', clone, 'update-index', '--cacheinfo', `160000,${'a'.repeat(40)},rates`);
    assert.deepEqual(await verify(), ['The submodule rates has changed since it was tested']);
  });

  it('covers the removal of a submodule', async () => {
    const project = await withSubmodule();
    project.git('rm', '--quiet', 'rates');
    await project.handIn(WORKING_DISCOUNT, { files_modified: ['src', 'test', 'rates', '.gitmodules'] });
    assert.deepEqual(await (await pushed(project)).verify(), []);
  });
});
