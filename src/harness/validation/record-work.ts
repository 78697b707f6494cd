import { editsByTests } from '../../core/checks/tests/tests.ts';
import { ranNoTests } from '../../core/checks/tests/outcome.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import type { TestRun } from '../../core/formats/tests.schema.ts';
import { tasksOf, writesSource } from '../../core/run/run.ts';
import type { RunDraft } from '../state/run-draft.ts';
import { recordUncharged } from '../work/start.ts';
import type { Observation } from './observe.ts';
import { baselinePath, testedAs } from './test-runs.ts';

const union = (a: readonly string[] = [], b: readonly string[]) =>
  a.length + b.length ? [...new Set([...a, ...b])] : undefined;

/** Keeps what was settled about the tree, whether the validation ended in a verdict or in questions. */
export function saveAttribution(
  draft: RunDraft,
  { task, settledBase, head, arrived, theirs, tests, beganEarly }: Observation,
): void {
  saveTestOutputs(draft, task, tests);
  draft.updateTask(task, {
    base_tree: settledBase,
    base_head: head,
    ...(beganEarly && { baseline_tree: undefined }),
    theirs: union(task.theirs, theirs),
    test_edits: union([], editsByTests(task, tests)),
  });
  const { plan } = draft.run;
  if (plan && head) draft.setPlan({ ...plan, branch: head.branch });
  if (arrived.length)
    recordUncharged(
      draft,
      task,
      'diff_base_moved',
      arrived.map(({ path }) => path),
    );
  if (theirs.length) recordUncharged(draft, task, 'changed_by_person', theirs);
}

export function saveTestOutputs(draft: RunDraft, task: Task, tests: TestRun | undefined): void {
  const created = (tests?.wrote ?? []).filter(({ change }) => change === 'added').map(({ path }) => path);
  draft.updateTask(task, { test_outputs: union(task.test_outputs, created) });
}

export function saveEndOfAttempt(draft: RunDraft, attempt: Observation, passed: boolean): void {
  const { task, tree, changes, contract, tests } = attempt;
  const charged = passed || contract.state === 'valid' ? changes.map(({ path }) => path) : [];
  const touched = union(passed ? [] : task.touched, charged);
  draft.updateTask(task, { end_tree: tree, touched, passed: passed || undefined, undone: undefined });
  const { plan } = draft.run;
  if (!passed || !plan) return;

  const tested = tests &&
    !ranNoTests(tests) && { ...testedAs(draft.run, tree), old_failures: union([], tests.results?.failures ?? []) };
  draft.setPlan({ ...plan, last_tree: tree, ...tested, ...(plan.lane === 'quick' && { final_tree: tree }) });
  // The next task most likely starts from this tree, and then needs no run of its own.
  if (tests && !tests.wrote.length)
    draft.tx.vault.write(baselinePath(draft.run, tree, tests.command), JSON.stringify(tests));
  const alongside = tasksOf(draft.run).filter((other) => !writesSource(other) && other.base_tree && !other.passed);
  for (const other of writesSource(task) ? alongside : []) draft.updateTask(other, { base_tree: tree });
}
