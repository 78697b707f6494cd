// Commands in these tests are only classified. None is ever run.
import assert from 'node:assert/strict';
import { classify } from '../../../src/core/guard/classify.ts';

/** A project at /home/user/shop that holds `files`, by paths relative to it. */
export function machine(files = {}) {
  return {
    project: '/home/user/shop',
    cwd: '/home/user/shop',
    userHome: '/home/user',
    privateStore: '/home/user/.rstack',
    readFile: (path) => files[path.replace('/home/user/shop/', '')],
    realPath: (path) => path,
  };
}

export function bash(command, files) {
  return classify({ shell: 'bash', command }, machine(files));
}

/** One test for each category in `table`. The cases under `routine` must pass. */
export function itSorts(table, judge = bash) {
  for (const [expected, cases] of Object.entries(table)) {
    it(expected === 'routine' ? 'passes routine work' : `finds ${expected}`, () => {
      const found = cases.map((each) => [each, judge(each).category ?? 'routine']);
      assert.deepEqual(
        found.filter(([, category]) => category !== expected),
        [],
      );
    });
  }
}
