import assert from 'node:assert/strict';
import { testAlongside } from '../../src/harness/validation/while-testing.ts';
import { TestProject } from '../support/project.js';

const ENDLESS = { command: 'node -e "setInterval(() => {}, 1000)"', timeoutMs: 600_000 };

describe('tests that run beside other work', () => {
  function begin(work, signal) {
    const { ports } = new TestProject({ git: false });
    let command;
    const both = testAlongside(
      work,
      { signal },
      (progress) => (command = ports.runCommand({ ...ENDLESS, ...progress })),
    );
    return { both, command };
  }

  it('are stopped when that work fails, and its error is the one reported', async () => {
    const { both, command } = begin(Promise.reject(new Error('git failed')));
    await assert.rejects(both, /git failed/);
    assert.equal((await command).ended, 'cancelled');
  });

  it('are stopped when the caller cancels', async () => {
    const caller = new AbortController();
    const { both } = begin(Promise.resolve('examined'), caller.signal);
    caller.abort();
    const [{ ended }, work] = await both;
    assert.deepEqual([ended, work], ['cancelled', 'examined']);
  });
});
