import { noTestsName } from '../approvals/names.ts';
import { writesSource } from '../run/run.ts';
import { clip, clipStart } from '../text.ts';
import { observed, type Attempt, type Finding } from './check.ts';

const EXCERPT_LENGTH = 2400;
const FAILURE_LINE = /^\s*(not ok\b|✖|✕|●|FAIL|--- FAIL|=+ FAILURES|failures:|\d+ failing|\[ERROR\]|Failed |error\b)/m;

export function checkTests({ run, task, tests, tree, changes }: Attempt): Finding[] {
  if (!writesSource(task)) return [];
  if (!tests) {
    return [
      {
        name: 'tests_pass',
        artifact: noTestsName(task.id),
        title: `Accept ${task.id} without tests`,
        reason: 'The project has no test command, so RStack cannot check this work.',
        sections: [
          {
            heading: 'Changed files',
            form: 'code',
            body: changes.map(({ change, path }) => `${change} ${path}`).join('\n'),
          },
        ],
        subject: tree,
      },
    ];
  }
  const passed = tests.ended === 'exit' && tests.exitCode === 0;
  const ending =
    tests.ended === 'timeout'
      ? `was stopped after ${run.settings.testTimeoutMs / 1000} s (sandbox.timeout_ms)`
      : `exited with ${tests.exitCode ?? 'a signal'}`;
  const check = observed('tests_pass', passed, `${tests.command} ${ending}.`);
  return [passed ? check : { ...check, output: failureExcerpt(tests.output) }];
}

/** Runners print the first failure anywhere and their totals last, so this keeps both. */
export function failureExcerpt(output: string): string {
  const fromFailure = output.slice(FAILURE_LINE.exec(output)?.index ?? -EXCERPT_LENGTH).trim();
  if (fromFailure.length <= EXCERPT_LENGTH) return fromFailure;
  return `${clip(fromFailure, EXCERPT_LENGTH * 0.75)}\n${clipStart(fromFailure, EXCERPT_LENGTH * 0.25)}`;
}
