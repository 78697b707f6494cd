import type { Attempt } from '../../core/checks/check.ts';
import type { OutsideEdits } from '../../core/checks/outside-edits.ts';
import { survey } from '../../core/checks/survey.ts';
import { countRun, isGreen } from '../../core/checks/tests/outcome.ts';
import { needsTests } from '../../core/checks/tests/tests.ts';
import { sha256 } from '../../core/digest.ts';
import { runFile } from '../../core/formats/layout.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { STAGE_FORMATS } from '../../core/formats/stage-formats.ts';
import type { TestRun } from '../../core/formats/tests.schema.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import { stagesOf, tasksOf, type Run } from '../../core/run/run.ts';
import { STAGE_IDS, stageArtifact } from '../../core/run/stages.ts';
import { findDrift } from '../attest/packs.ts';
import { holdForProtectedChanges } from '../guard/protected-changes.ts';
import { listIgnoredProtected } from '../guard/protected-files.ts';
import { ownTurn } from '../pace.ts';
import type { Ports } from '../ports.ts';
import { readStored } from '../state/files.ts';
import { runTestCommand } from '../test-command.ts';
import { currentBase } from './attribution.ts';
import { examineWork, ownStages, type Examination, type ExamineOptions } from './examine.ts';
import { findOutsideEdits } from './outside-edits.ts';
import { gatherReviews } from './reviews.ts';
import { readBaseline, runTests, saveBaseline, type Progress } from './test-runs.ts';
import { changedDuring, testAlongside } from './while-testing.ts';

export type ObserveOptions = Progress & ExamineOptions;

export interface Observation extends Attempt, Examination {
  /** Looked for with the run's last task. */
  outside: OutsideEdits | undefined;
}

/** Gathers the facts of an attempt: the slow part of validation, done with no lock held. */
export async function observeAttempt(
  ports: Ports,
  run: Run,
  task: Task,
  options: ObserveOptions,
): Promise<Observation | Refusal> {
  const { workTree } = ports;
  const [tree, ignored] = await Promise.all([workTree.snapshot(), listIgnoredProtected(ports)]);
  const base = await currentBase(ports, run, task, tree);
  const held = await holdForProtectedChanges(ports, run, task, { base, tree, ignored, dryRun: options.dryRun });
  if (held) return held;

  const artifacts = await readArtifacts(ports, run, task, tree);
  const workDigest = sha256(JSON.stringify([tree, ownStages(task).map((stage) => artifacts[stage])]));
  const reviews = gatherReviews(ports, run, task, workDigest);
  if (isRefusal(reviews)) return reviews;

  const examining = ownTurn().then(() => examineWork(ports, { run, task, base, tree, artifacts }, options));
  // Only a task that need not change code waits to see whether it has.
  const [tests, work] = await testAlongside(examining, options, async (progress) => {
    const isNeeded = needsTests(task, []) || needsTests(task, (await examining).changes);
    return isNeeded ? runTests(ports, run, { ...progress, task }) : undefined;
  });
  const begun = work.beganEarly ? { ...task, baseline_tree: undefined } : task;
  const baseline = tests && (await baselineFor(ports, run, begun, { ...options, tests, base: work.settledBase }));
  if (options.signal?.aborted) return refuse('cancelled', 'Validation was cancelled. The attempt is still open.');
  if (await changedDuring(ports, tests, tree)) {
    return refuse('tree_changed', 'Files changed while the tests ran. Validate again. No attempt was spent.');
  }
  const drifted = await findDrift(ports, run);
  const others = tasksOf(run).filter(({ id }) => id !== task.id);
  const theirs = [...(task.theirs ?? []), ...work.theirs];
  const asPassed = { ...task, base_tree: work.settledBase, end_tree: tree, theirs };
  const isLast = others.every(({ status }) => status === 'PASS');
  const outside = isLast ? await findOutsideEdits(ports, { run, tree, tests }, [...others, asPassed]) : undefined;
  return { ...work, outside, drifted, run, task, tree, artifacts, workDigest, reviews, tests, baseline };
}

/** The run from the claim, taken again when it matters and the base or the confinement has changed since. */
async function baselineFor(
  ports: Ports,
  run: Run,
  task: Task,
  { tests, base, ...progress }: Progress & { tests: TestRun; base: string },
) {
  const atClaim = readBaseline(ports, run, task, task.baseline_tree);
  const atBase = readBaseline(ports, run, task, base);
  const matters = !isGreen(tests) || (countRun(tests) ?? 0) < ((atClaim && countRun(atClaim)) ?? 0);
  if (atBase || !matters) return atBase ?? atClaim;
  const again = await runTests(ports, run, { ...progress, task, asOf: base });
  if (!again || again.ended === 'cancelled') return atClaim;
  saveBaseline(ports, run, base, again);
  return again;
}

async function readArtifacts(ports: Ports, run: Run, task: Task, tree: string): Promise<Attempt['artifacts']> {
  const artifacts: Attempt['artifacts'] = {};
  for (const stage of STAGE_IDS) {
    const path = runFile(run.id, stageArtifact(stage));
    artifacts[stage] = readStored(ports, ports.store.state, path, { format: STAGE_FORMATS[stage] });
  }
  if (stagesOf(task).includes('00-environment')) {
    const value = survey(await ports.workTree.list(tree), runTestCommand(ports, run));
    artifacts['00-environment'] = { state: 'valid', value };
  }
  return artifacts;
}
