import { noTestsName } from '../../approvals/names.ts';
import type { Section } from '../../formats/requests.schema.ts';
import type { Task } from '../../formats/run.schema.ts';
import type { TestRun } from '../../formats/tests.schema.ts';
import { stagesOf } from '../../run/run.ts';
import { plural } from '../../text.ts';
import { observed, unverified, type Attempt, type Finding } from '../check.ts';
import { listed } from '../findings.ts';
import type { FileChange } from '../work.ts';
import { testsGained } from './integrity.ts';
import { countRun, describeRun, isGreen, ranNoTests } from './outcome.ts';
import { judgeRed, outputSections } from './red.ts';

const NAME = 'tests_pass';
const COUNTED = 'test_results_counted';

export function needsTests(task: Task, changes: readonly FileChange[]): boolean {
  return changes.length > 0 || stagesOf(task).some((stage) => stage === '07-code' || stage === '08-testing');
}

export function checkTests(attempt: Attempt): Finding[] {
  const { task, changes, tests, baseline } = attempt;
  if (!needsTests(task, changes)) return [];
  if (!tests) return [acceptUntested(attempt, 'The project has no test command, so RStack cannot check this work.')];
  if (ranNoTests(tests)) {
    const reason = `${tests.command} ran no tests, which is not a pass.`;
    return [baseline && countRun(baseline) ? observed(NAME, false, reason) : acceptUntested(attempt, reason)];
  }
  const outcome = isGreen(tests) ? observed(NAME, true, describeRun(tests)) : judgeRed(attempt, tests);
  const isAccepted = 'status' in outcome && outcome.status !== 'FAIL';
  return [outcome, ...(isAccepted ? [checkCounts(attempt, tests)] : []), ...checkReadOnly(attempt, tests)];
}

function acceptUntested({ run, task, changes, tree }: Attempt, reason: string): Finding {
  if (!run.settings.guardrails.requireEvidenceForPass) return unverified(NAME, reason);
  const body = listed(
    changes.map(({ change, path }) => `${change} ${path}`),
    200,
    '\n',
  );
  const sections: Section[] = [{ heading: 'Changed files', form: 'code', body }];
  return {
    name: NAME,
    artifact: noTestsName(task.id),
    title: `Accept ${task.id} without tests`,
    reason,
    sections,
    subject: tree,
  };
}

/** Catches what reading the diff cannot: however it was done, fewer tests ran than should have. */
function checkCounts({ task, tree, files, baseline }: Attempt, tests: TestRun): Finding {
  const [before, now] = [baseline && countRun(baseline), countRun(tests)];
  if (now === undefined) {
    return before
      ? observed(
          COUNTED,
          false,
          `The runner reported ${plural(before, 'test')} before the work, and stops without a report now.`,
        )
      : unverified(COUNTED, 'The runner gave no counts, so only its exit code is known.');
  }
  const counted = observed(
    COUNTED,
    true,
    `${plural(now, 'test')} ran${before === undefined ? '' : `, and ${before} before the work`}.`,
  );
  if (!before || !baseline || now > before) return counted;
  const gained = testsGained(files);
  // Deleted tests are put to the person with their diff, which is the better question.
  if (gained <= 0 ? now - before >= gained : now === before && !isGreen(baseline)) return counted;
  return {
    name: COUNTED,
    artifact: `missing-tests:${task.id}`,
    title: 'Accept that some tests did not run',
    reason: `${plural(now, 'test')} ran, and ${before} before the work, although the diff ${describeGain(gained)}.`,
    sections: outputSections(tests, baseline),
    subject: tree,
  };
}

function describeGain(gained: number): string {
  if (!gained) return 'shows no test being removed';
  return gained > 0 ? `adds ${gained}` : `removes ${-gained}`;
}

/** The files that were changed, not merely created, while the tests ran. */
export function editsByTests(task: Task, tests: TestRun | undefined): string[] {
  const edited = (tests?.wrote ?? []).filter(
    ({ path, change }) => change !== 'added' && !task.test_outputs?.includes(path),
  );
  return [...new Set([...(task.test_edits ?? []), ...edited.map(({ path }) => path)])].sort();
}

export const testEditsName = (task: Task): string => `test-writes:${task.id}`;

function checkReadOnly({ task }: Attempt, tests: TestRun): Finding[] {
  const edits = editsByTests(task, tests);
  if (!edits.length) return [];
  return [
    {
      name: 'tests_read_only',
      artifact: testEditsName(task),
      title: 'Accept tests that change the project',
      reason: `${listed(edits)} changed while the tests ran, so what passed may not be what was handed in.`,
      sections: [{ heading: 'Changed files', form: 'code', body: edits.join('\n') }],
      subject: JSON.stringify(edits),
      file: edits[0],
    },
  ];
}
