import { executionOf } from '../../core/checks/tests/outcome.ts';
import type { FileChange } from '../../core/checks/work.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import type { TestRun } from '../../core/formats/tests.schema.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { tasksOf, writesSource, type Run } from '../../core/run/run.ts';
import { keepIgnoredProtected, listIgnoredProtected } from '../guard/protected-files.ts';
import type { Ports } from '../ports.ts';
import type { Change } from '../state/change.ts';
import type { RunDraft } from '../state/run-draft.ts';
import { clearReviews } from '../validation/reviews.ts';
import { hasBaselines, readBaseline, runTests, saveBaseline, type Progress } from '../validation/test-runs.ts';
import { testAlongside } from '../validation/while-testing.ts';
import { saveCheckpoints } from './checkpoints.ts';
import { holdOnWorkTree } from './holds.ts';

/** The work tree as an attempt finds it. */
export interface Start {
  taskId: string;
  /** Absent for a retry, which keeps the base of the first attempt. */
  fresh?: {
    tree: string;
    fields: Partial<Task>;
    /** Since the last task, and nobody's in particular. */
    between: FileChange[];
    baseline: TestRun | undefined;
    /** The protected files that git ignores. */
    ignored: string[];
  };
}

const MOST_LISTED = 200;

/** The slow part of a claim, done with no lock held. */
export async function observeStart(ports: Ports, run: Run, task: Task, progress: Progress): Promise<Start | Refusal> {
  const hold = holdOnWorkTree(ports, run);
  if (hold) return hold;
  const isRetry = task.base_tree !== undefined && !task.passed && ports.workTree.has(task.base_tree);
  const fresh = isRetry ? undefined : await observeFreshStart(ports, run, task, progress);
  if (progress.signal?.aborted) return refuse('cancelled', 'The claim was cancelled. No attempt was spent.');
  return { taskId: task.id, fresh };
}

async function observeFreshStart(ports: Ports, run: Run, task: Task, progress: Progress): Promise<Start['fresh']> {
  const { workTree } = ports;
  const last = run.plan?.last_tree;
  const taking = workTree.snapshot({ afresh: !last });
  const looking = taking.then(() => Promise.all([workTree.head(run.plan?.first_head), listIgnoredProtected(ports)]));
  const [baseline, [base_head, ignoredBefore]] = await testAlongside(looking, progress, async (watched) => {
    if (!writesSource(task)) return undefined;
    // With no earlier result to look for, the tests need not wait for the snapshot.
    const saved = hasBaselines(ports, run) ? readBaseline(ports, run, task, await taking) : undefined;
    return saved ?? runTests(ports, run, { ...watched, task });
  });
  const found = await taking;
  const between = last && workTree.has(last) && !isTreeInUse(run, task) ? await workTree.changes(last, found) : [];
  // Outside a sandbox, the tests may have made some.
  const ignored = baseline?.isolation === 'compared' ? await listIgnoredProtected(ports) : ignoredBefore;
  const tree = baseline?.wrote.length ? await workTree.snapshot() : found;
  if (baseline && baseline.ended !== 'cancelled') saveBaseline(ports, run, tree, baseline);

  // A task that passed and is opened again still answers for its own files, and not for the tasks since.
  const earlier = task.base_tree && workTree.has(task.base_tree) ? task.base_tree : tree;
  const early = writesSource(task) ? between.slice(0, MOST_LISTED).map(({ path }) => path) : [];
  const fields = {
    base_tree: await workTree.graft(tree, earlier, task.touched ?? []),
    before_claim: last && early.length ? { tree: last, files: early } : undefined,
    base_head,
    baseline_tree: baseline && tree,
    test_outputs: baseline?.wrote.length ? baseline.wrote.map(({ path }) => path) : undefined,
    passed: undefined,
  };
  return { tree, fields, between, baseline, ignored };
}

/** Whether another task has source changes under way. */
export function isTreeInUse(run: Run, task: Task): boolean {
  return tasksOf(run).some((other) => other.id !== task.id && writesSource(other) && other.base_tree && !other.passed);
}

export function recordStart(change: Change, draft: RunDraft, task: Task, { fresh }: Start): void {
  const { ports } = change;
  saveCheckpoints(ports, draft, task, 'before');
  clearReviews(ports, draft, task);
  const { plan } = draft.run;
  if (!fresh || !plan) return;
  const { tree, fields, between, baseline, ignored } = fresh;
  // Later attempts are still compared with how the first found these files.
  if (!task.base_tree) keepIgnoredProtected(change, draft.run.id, task.id, ignored);
  draft.setPlan({
    ...plan,
    last_tree: tree,
    branch: fields.base_head?.branch ?? plan.branch ?? ports.workTree.branch(),
  });
  draft.updateTask(task, fields);
  if (between.length)
    recordUncharged(
      draft,
      task,
      'changed_between_tasks',
      between.map(({ path }) => path),
    );
  if (baseline) draft.event('baseline_recorded', { task_id: task.id, ...executionOf(baseline, tree) });
}

/** Notes changes that are not the builder's. */
export function recordUncharged(draft: RunDraft, task: Task, type: string, paths: readonly string[]): void {
  const facts = { count: paths.length, files: paths.slice(0, MOST_LISTED) };
  draft.event(type, { task_id: task.id, ...facts });
  draft.evidence({ task_id: task.id, kind: type, status: 'INFO', evidence: facts });
}
