import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { protectedAmong } from '../../src/core/enforcement/protected-changes.ts';
import { findRequest } from '../../src/harness/answer.ts';
import { noticeProtectedChanges } from '../../src/harness/guard/protected-changes.ts';
import { WORKING_DISCOUNT } from '../support/cart.js';
import { requestIn, told, write } from '../support/hook.js';
import { TASK, TestProject } from '../support/project.js';

const CI = '.github/workflows/ci.yml';
const REQUEST = `protected-change:${TASK}`;

describe('a protected file that changes during a task', () => {
  for (const [changed, expected] of [
    [['src/a.js', CI, '.env.example'], [CI]],
    [['package-lock.json'], ['package-lock.json']],
    [['package-lock.json', 'packages/web/package.json'], []],
    [['api/Cargo.lock', 'Cargo.toml', 'api/package.json'], ['api/Cargo.lock']],
  ]) {
    it(`among ${changed.join(', ')} is ${expected.join(', ') || 'none'}`, () => {
      const found = protectedAmong(changed.map((path) => ({ path, change: 'modified' })));
      assert.deepEqual(
        found.map(({ path }) => path),
        expected,
      );
    });
  }

  it('holds the PASS at no cost, and Restore loses nothing', async () => {
    const files = { [CI]: 'run: npm test\n', '.gitignore': '.env\n', '.env': 'KEY=first\n' };
    const project = await new TestProject({ files }).claimed();
    project.write({ [CI]: 'run: true\n', '.env': 'KEY=second\n' });
    await project.handIn(WORKING_DISCOUNT);
    const { run, next } = await project.status();
    assert.deepEqual([run.tasks[0].status, next.artifact], ['IN_PROGRESS', REQUEST]);
    const shown = (await findRequest(project.ports, REQUEST)).sections.map(({ body }) => body).join('\n');
    assert.match(shown, /\+KEY=…[^]*\+run: true/);
    assert.doesNotMatch(shown, /first|second/);

    await project.reject(REQUEST);
    assert.deepEqual([project.read(CI), project.read('.env')], [files[CI], files['.env']]);
    assert.equal(readFileSync(`${/kept in (\S+)\./.exec(shown)[1]}/.env`, 'utf8'), 'KEY=second\n');
    await project.handIn(WORKING_DISCOUNT);
    const { status, attempts } = (await project.status()).run.tasks[0];
    assert.deepEqual([status, attempts], ['PASS', 1]);
  });

  it('is asked about once for each content, never after an approval, and no longer once it is undone', async () => {
    const project = await new TestProject({ files: { [CI]: 'one\n' } }).claimed();
    const asksAfter = async (files) => {
      project.write(files);
      await noticeProtectedChanges(project.ports);
      return (await project.status()).requests.some(({ artifact }) => artifact === REQUEST);
    };
    await project.approve(requestIn(await told(project, write('Dockerfile'))));
    await told(project, write('Dockerfile'));
    assert.deepEqual([await asksAfter({ Dockerfile: 'x' }), await asksAfter({ [CI]: 'two\n' })], [false, true]);
    await project.approve(REQUEST);
    assert.deepEqual(
      [await asksAfter({}), await asksAfter({ [CI]: 'three\n' }), await asksAfter({ [CI]: 'one\n' })],
      [false, true, false],
    );
  });
});
