import { describeIssues, observed, unverified, type Check } from '../../core/checks/check.ts';
import { listed } from '../../core/checks/findings.ts';
import {
  describeRun,
  executionOf,
  failuresBeyond,
  isGreen,
  namedFailures,
  ranNoTests,
} from '../../core/checks/tests/outcome.ts';
import { failedRun } from '../../core/checks/tests/red.ts';
import { runFile } from '../../core/formats/layout.ts';
import type { TestRun } from '../../core/formats/tests.schema.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { awaitsFinalCheck } from '../../core/run/run-status.ts';
import { tasksOf, type Run } from '../../core/run/run.ts';
import { leaveReceipt } from '../attest/packs.ts';
import { addFixTask } from '../fix-task.ts';
import type { Ports } from '../ports.ts';
import { changeRun } from '../state/change.ts';
import { shownPath } from '../state/files.ts';
import { viewProject } from '../state/project.ts';
import { holdOnWorkTree } from '../work/holds.ts';
import { recordUncharged } from '../work/start.ts';
import { runTests, type Progress } from './test-runs.ts';

export interface FinalCheck {
  runId: string;
  check: Check;
  /** Added when the check failed. */
  fixTaskId?: string;
}

const NAME = 'tests_pass';

/** Ends a run whose tasks have all passed, if the tests pass on the tree as it is now. Undefined for any other run. */
export async function finishRun(
  ports: Ports,
  runId: string | undefined,
  { dryRun, ...progress }: Progress & { dryRun?: boolean } = {},
): Promise<FinalCheck | Refusal | undefined> {
  const run = await viewProject(ports, runId, (project) => project.run);
  if (!run || !awaitsFinalCheck(run)) return undefined;
  const hold = holdOnWorkTree(ports, run);
  if (hold) return hold;

  const tree = await ports.workTree.snapshot();
  const isTested = tree === run.plan?.tested_tree;
  const tests = isTested ? undefined : await runTests(ports, run, progress);
  if (progress.signal?.aborted) return refuse('cancelled', 'The final check was cancelled.');
  if (tests?.isolation === 'sandbox' && (await ports.workTree.snapshot()) !== tree) {
    return refuse('tree_changed', 'Files changed while the tests ran. Validate again.');
  }
  const tested = isTested
    ? observed(NAME, true, 'The files are those on which the tests last passed.')
    : judgeFinalTests(run, tests);
  const late = await changedSinceLastTask(ports, run, tree);
  const note = `${listed(late)} changed after the last task, and no other check has seen that.`;
  const check: Check =
    late.length && tested.status !== 'FAIL'
      ? { ...tested, status: 'WARN', evidence: `${tested.evidence} ${note}` }
      : tested;
  if (dryRun) return { runId: run.id, check };

  const outcome = await changeRun(ports, run.id, (draft) => {
    const { plan } = draft.run;
    if (!plan || !awaitsFinalCheck(draft.run)) return undefined;
    const status = check.status === 'FAIL' ? 'FAIL' : 'PASS';
    draft.event('final_check', { status, tree, reason: check.evidence });
    if (tests) {
      const log = `final/${tree}.log`;
      draft.write(log, tests.output);
      const evidence = {
        ...executionOf(tests, tree),
        output: shownPath(ports, ports.store.state, runFile(run.id, log)),
      };
      draft.evidence({ task_id: tasksOf(run).at(-1)?.id ?? run.id, kind: 'command', status, evidence });
    }
    if (status === 'PASS') {
      const last = plan.tasks.at(-1);
      if (last && late.length) recordUncharged(draft, last, 'changed_between_tasks', late);
      draft.setPlan({ ...plan, final_tree: tree });
      return { runId: run.id, check };
    }
    draft.setPlan({ ...plan, must_pass: tests && failuresBeyond(tests, plan.old_failures ?? []) });
    const fix = addFixTask(draft, `The tests fail on the finished work.\n\n${describeIssues([check])}`);
    return { runId: run.id, check, fixTaskId: fix.id };
  });
  await leaveReceipt(ports, run);
  return outcome;
}

async function changedSinceLastTask({ workTree }: Ports, run: Run, tree: string): Promise<string[]> {
  const last = run.plan?.last_tree;
  const outputs = new Set(tasksOf(run).flatMap(({ test_outputs = [] }) => test_outputs));
  const changes = last && workTree.has(last) ? await workTree.changes(last, tree) : [];
  return changes.map(({ path }) => path).filter((path) => !outputs.has(path));
}

/** For tests run after the last task: only the failures that a verdict has already shown as old are let through. */
export function judgeFinalTests({ plan }: Run, tests: TestRun | undefined): Check {
  if (!tests || (ranNoTests(tests) && !plan?.tested_tree)) return unverified(NAME, 'The project has no tests to run.');
  if (ranNoTests(tests)) return failedRun(tests, ' No tests ran.');
  if (isGreen(tests)) return observed(NAME, true, describeRun(tests));
  if (!namedFailures(tests) || failuresBeyond(tests, plan?.old_failures ?? []).length) return failedRun(tests);
  return { ...observed(NAME, true, `${describeRun(tests)} Every failure is from before the work.`), status: 'WARN' };
}
