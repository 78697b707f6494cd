// Finds the edits that no task answers for: the project now, against the project as the tasks alone would have left it.
import { OUTSIDE_EDITS } from '../../core/approvals/names.ts';
import type { Attempt } from '../../core/checks/check.ts';
import type { OutsideEdits } from '../../core/checks/outside-edits.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { tasksOf } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import { scanDiff } from './scan.ts';
import { readBaseline } from './test-runs.ts';

/** @param tasks With the one under judgement as it would be once it has passed. */
export async function findOutsideEdits(
  ports: Ports,
  { run, tree, tests }: Pick<Attempt, 'run' | 'tree' | 'tests'>,
  tasks: readonly Task[] = tasksOf(run),
): Promise<OutsideEdits> {
  const { workTree } = ports;
  const { first_tree, first_head } = run.plan ?? {};
  const isKept = (snapshot: string | undefined): snapshot is string => !!snapshot && workTree.has(snapshot);

  let base = [first_tree, ...tasks.map(({ base_tree }) => base_tree)].find(isKept) ?? tree;
  for (const { base_tree: from, end_tree: to, theirs = [] } of tasks) {
    if (!isKept(from) || !isKept(to) || (from === to && !theirs.length)) continue;
    // Where the two kinds of edit conflict, the file stays as it was, and so all of its change is scanned.
    base = base === from ? to : await workTree.graft((await workTree.merge(base, from, to)).tree, to, theirs);
  }
  if (base !== tree && first_head) base = await workTree.advance(base, first_head, tree);
  if (base === tree) return { files: [], findings: [] };
  const byTests = tasks.flatMap(({ test_outputs = [], test_edits = [] }) => [...test_outputs, ...test_edits]);
  // The scan needs only the command, to know which scripts it runs.
  const anyRun = tests ?? tasks.map((task) => readBaseline(ports, run, task, task.baseline_tree)).find(Boolean);
  return scanDiff(ports, {
    id: OUTSIDE_EDITS,
    run,
    base: await workTree.graft(base, tree, byTests),
    tree,
    tests: anyRun,
  });
}
