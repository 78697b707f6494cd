import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { PYTHON_CASES, PYTHON_FILES } from '../checks/cases/python.js';
import { RUST_CASES, RUST_FILES } from '../checks/cases/rust.js';
import { judgeCases } from '../checks/judge-cases.js';
import { BROKEN_DISCOUNT, contract, WORKING_DISCOUNT } from '../support/cart.js';
import { TestProject } from '../support/project.js';
import { writeFiles } from '../support/scratch.js';

/** HOME is a scratch folder, so rustup is told where its toolchains are. */
const env = { RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), '.rustup') };

async function throughTheCli(project, input) {
  const { stdout, stderr } = await project.cli(['tool', 'sdlc_validate', JSON.stringify(input)]);
  assert.ok(stdout, stderr);
  const { content, details } = JSON.parse(stdout);
  return { text: content[0].text, ...details };
}

describe('on a Python project', () =>
  judgeCases(() => new TestProject({ sample: false, files: PYTHON_FILES }), PYTHON_CASES, throughTheCli));
describe('on a Rust project', () =>
  judgeCases(() => new TestProject({ sample: false, files: RUST_FILES, env }), RUST_CASES, throughTheCli));

describe('the sandbox', () => {
  it('throws writes away, and hides the private store and credentials but not toolchains', async () => {
    const project = new TestProject({ env: { DEPLOY_TOKEN: 'hidden-5' } });
    writeFiles(project.home, {
      '.ssh/id': 'hidden-1',
      '.rstack/key': 'hidden-2',
      '.cargo/credentials.toml': 'hidden-3',
      'notes.txt': 'hidden-4',
      '.m2/settings.xml': 'hidden-6',
      '.cargo/registry/index': 'in reach',
    });
    const command = `echo gone > README.md; cat README.md; cd; cat .m2/settings.xml .ssh/id .rstack/key .cargo/credentials.toml notes.txt .cargo/registry/index; echo $DEPLOY_TOKEN; cat /proc/net/dev`;
    const { isolation, output } = await project.ports.workTree.runReadOnly({ command, timeoutMs: 20_000 });
    assert.equal(isolation, 'sandbox');
    assert.match(output, /gone[^]*<settings\/>[^]*in reach/);
    assert.doesNotMatch(output, /hidden-|eth0/);
    assert.equal(project.git('status', '--porcelain'), '');
  });

  for (const [change, files] of [
    ['edited', { 'src/cart.js': BROKEN_DISCOUNT['src/cart.js'] }],
    ['added', { 'src/late.js': 'export const late = true;\n' }],
  ]) {
    it(`gives no verdict, and spends no attempt, if a file is ${change} once the snapshot is taken`, async () => {
      const project = await new TestProject().claimed();
      project.write(WORKING_DISCOUNT);
      const onProgress = () => project.write(files);
      const outcome = await project.tool('sdlc_validate', { builder: contract() }, { onProgress });
      assert.equal(outcome.error, 'tree_changed');
      const [{ status, attempts }] = project.runJson('tasks.json').tasks;
      assert.deepEqual([status, attempts], ['IN_PROGRESS', 1]);
    });
  }

  describe('with a baseline that is red in it', () => {
    const failing = (name, body) =>
      `import test from 'node:test';\nimport fs from 'node:fs';\ntest('${name}', () => { ${body} });\n`;
    const files = {
      'test/home.test.js': failing('needs the home folder', 'fs.readFileSync(`${process.env.HOME}/.gitconfig`);'),
      'test/old.test.js': failing('always fails', "throw new Error('old');"),
    };

    it('asks once to run unconfined, and then tells old failures from new', async () => {
      const project = await new TestProject({ files }).claimed();
      assert.deepEqual((await project.handIn(BROKEN_DISCOUNT)).requests, ['unconfined-tests']);
      await project.approve('unconfined-tests');
      assert.match((await project.handIn(BROKEN_DISCOUNT)).text, /FAIL[^]*Newly failing: ten percent off/);
      await project.tool('sdlc_build_next');
      assert.match(
        (await project.handIn(WORKING_DISCOUNT)).text,
        /PASS[^]*unconfined[^]*before the work: always fails\./,
      );
    });

    it('asks nothing when the work makes the tests pass', async () => {
      const project = await new TestProject({ files: BROKEN_DISCOUNT }).claimed();
      await project.handIn({ 'src/cart.js': WORKING_DISCOUNT['src/cart.js'] });
      assert.equal(project.runJson('manifest.json').status, 'DONE');
    });
  });
});
