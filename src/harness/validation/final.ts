import { OUTSIDE_EDITS, RELEASE_GATE } from '../../core/approvals/names.ts';
import { describeIssues, isQuestion, observed, unverified } from '../../core/checks/check.ts';
import type { Attempt, Check, Finding, Question } from '../../core/checks/check.ts';
import { checkOutsideEdits } from '../../core/checks/outside-edits.ts';
import {
  describeRun,
  executionOf,
  failuresBeyond,
  isGreen,
  namedFailures,
  ranNoTests,
} from '../../core/checks/tests/outcome.ts';
import { failedRun } from '../../core/checks/tests/red.ts';
import { applyAnswer } from '../../core/checks/verdict.ts';
import { runFile } from '../../core/formats/layout.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import type { TestRun } from '../../core/formats/tests.schema.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { releaseGates } from '../../core/run/gates.ts';
import { awaitsFinalCheck } from '../../core/run/run-status.ts';
import { tasksOf, type Run } from '../../core/run/run.ts';
import { leaveReceipt } from '../attest/packs.ts';
import { addFixTask } from '../fix-task.ts';
import type { Ports } from '../ports.ts';
import { questionRequest } from '../requests/question.ts';
import { changeRun } from '../state/change.ts';
import { shownPath } from '../state/files.ts';
import { viewProject } from '../state/project.ts';
import type { RunDraft } from '../state/run-draft.ts';
import { holdOnWorkTree } from '../work/holds.ts';
import { recordUncharged } from '../work/start.ts';
import { findOutsideEdits } from './outside-edits.ts';
import { saveTestOutputs } from './record-work.ts';
import { readDiff } from './scan.ts';
import { runTests, testedAs, wasTested, type Progress } from './test-runs.ts';
import { changedDuring } from './while-testing.ts';

export interface FinalCheck {
  runId: string;
  /** The tests, unless they pass and the edits that no task made do not. */
  check: Check;
  /** Added when the check failed. */
  fixTaskId?: string;
}

const NAME = 'tests_pass';

/**
 * Ends a run whose tasks have all passed, if the tree as it is now passes the tests and holds no edit that a person
 * has yet to accept. Undefined for any other run.
 */
export async function finishRun(
  ports: Ports,
  runId: string | undefined,
  { dryRun, ...progress }: Progress & { dryRun?: boolean } = {},
): Promise<FinalCheck | Refusal | undefined> {
  const run = await viewProject(ports, runId, (project) => project.run);
  const last = run && tasksOf(run).at(-1);
  if (!run || !last || !awaitsFinalCheck(run)) return undefined;
  const hold = holdOnWorkTree(ports, run);
  if (hold) return hold;

  const tree = await ports.workTree.snapshot();
  const isTested = wasTested(run, tree);
  const tests = isTested ? undefined : await runTests(ports, run, progress);
  if (progress.signal?.aborted) return refuse('cancelled', 'The final check was cancelled.');
  if (await changedDuring(ports, tests, tree)) {
    return refuse('tree_changed', 'Files changed while the tests ran. Validate again.');
  }
  const tested = isTested
    ? observed(NAME, true, 'The files are those on which the tests last passed.')
    : judgeFinalTests(run, tests);
  const { late, finding } = await judgeOutsideEdits(ports, { run, tree, tests });
  const result = combine(tested, finding);
  if (dryRun) return isQuestion(result) ? awaiting(result) : { runId: run.id, check: result };

  const outcome = await changeRun(ports, run.id, (draft, change): FinalCheck | Refusal | undefined => {
    const { plan } = draft.run;
    // Another task may have passed while the tests ran.
    if (!plan || !awaitsFinalCheck(draft.run) || plan.last_tree !== run.plan?.last_tree) return undefined;
    change.withdraw(({ kind, runId: asked }) => kind === OUTSIDE_EDITS && asked === run.id);
    if (tests) saveTestRun(ports, draft, { last, tree, tests, tested });
    if (isQuestion(result)) {
      change.raise({ ...questionRequest(run.id, last.id, result), kind: OUTSIDE_EDITS });
      return awaiting(result);
    }
    const passed = result.status !== 'FAIL';
    draft.event('final_check', { status: passed ? 'PASS' : 'FAIL', tree, reason: result.evidence });
    if (passed) {
      if (late.length) recordUncharged(draft, last, 'changed_between_tasks', late);
      draft.setPlan({ ...plan, ...draft.run.plan, final_tree: tree });
      return { runId: run.id, check: result };
    }
    const why = tested.status === 'FAIL' ? 'The tests fail on the finished work.' : 'Take back or mend these edits.';
    return { runId: run.id, check: result, fixTaskId: addFixTask(draft, `${why}\n\n${describeIssues([result])}`).id };
  });
  await leaveReceipt(ports, run);
  return outcome;
}

async function judgeOutsideEdits(ports: Ports, given: Pick<Attempt, 'run' | 'tree' | 'tests'>) {
  const { run, tree } = given;
  const edits = await findOutsideEdits(ports, given);
  const judged = run.plan?.last_tree;
  const since =
    edits.files.length && judged && ports.workTree.has(judged) ? await readDiff(ports, judged, tree) : undefined;
  const outside = new Set(edits.files.flatMap(({ path, renamedFrom = path }) => [path, renamedFrom]));
  const late = since?.files.filter(({ path }) => outside.has(path)) ?? [];
  const [finding] = checkOutsideEdits({ ...edits, unreleased: releaseGates(run).includes(RELEASE_GATE) ? late : [] });
  return { late: late.map(({ path }) => path), finding: finding && applyAnswer({ run }, finding) };
}

/** Nobody is asked about work whose tests fail anyway. */
function combine(tested: Check, edits: Finding | undefined): Finding {
  if (!edits || tested.status === 'FAIL') return tested;
  if (isQuestion(edits) || edits.status === 'FAIL') return edits;
  return { ...tested, status: 'WARN', evidence: `${tested.evidence} ${edits.evidence}` };
}

function awaiting({ artifact, reason }: Question): Refusal {
  return refuse('approval_required', `The run waits for a person. ${reason}`, { missing_approvals: [artifact] });
}

function saveTestRun(
  ports: Ports,
  draft: RunDraft,
  { last, tree, tests, tested }: { last: Task; tree: string; tests: TestRun; tested: Check },
): void {
  const status = tested.status === 'FAIL' ? 'FAIL' : 'PASS';
  const log = `final/${tree}.log`;
  draft.write(log, tests.output);
  const output = shownPath(ports, ports.store.state, runFile(draft.run.id, log));
  draft.evidence({ task_id: last.id, kind: 'command', status, evidence: { ...executionOf(tests, tree), output } });
  saveTestOutputs(draft, last, tests);
  const { plan } = draft.run;
  if (!plan) return;
  if (status === 'FAIL') draft.setPlan({ ...plan, must_pass: failuresBeyond(tests, plan.old_failures ?? []) });
  // So that a person's answer is not followed by the same tests again.
  else if (!ranNoTests(tests)) draft.setPlan({ ...plan, ...testedAs(draft.run, tree) });
}

/** For tests run after the last task: only the failures that a verdict has already shown as old are let through. */
export function judgeFinalTests({ plan }: Run, tests: TestRun | undefined): Check {
  if (!tests || (ranNoTests(tests) && !plan?.tested_tree)) return unverified(NAME, 'The project has no tests to run.');
  if (ranNoTests(tests)) return failedRun(tests, ' No tests ran.');
  if (isGreen(tests)) return observed(NAME, true, describeRun(tests));
  if (!namedFailures(tests) || failuresBeyond(tests, plan?.old_failures ?? []).length) return failedRun(tests);
  return { ...observed(NAME, true, `${describeRun(tests)} Every failure is from before the work.`), status: 'WARN' };
}
