import { builderContractFormat } from '#formats';
import type { Attempt } from '../../core/checks/check.ts';
import type { OutsideEdits } from '../../core/checks/outside-edits.ts';
import { profileOf } from '../../core/checks/profiles.ts';
import { survey } from '../../core/checks/survey.ts';
import { countRun, isGreen } from '../../core/checks/tests/outcome.ts';
import { needsTests } from '../../core/checks/tests/tests.ts';
import type { ChangedFile, FileChange } from '../../core/checks/work.ts';
import { sha256 } from '../../core/digest.ts';
import type { BuilderContract } from '../../core/formats/contracts.schema.ts';
import { runFile, taskFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { HARNESS_STAGES, STAGE_FORMATS } from '../../core/formats/stage-formats.ts';
import type { TestRun } from '../../core/formats/tests.schema.ts';
import type { RepositoryHead } from '../../core/formats/work.schema.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import { stagesOf, tasksOf, type Run } from '../../core/run/run.ts';
import { STAGE_IDS, stageArtifact } from '../../core/run/stages.ts';
import { findDrift } from '../attest/packs.ts';
import { holdForProtectedChanges } from '../guard/protected-changes.ts';
import type { Ports } from '../ports.ts';
import { readStored, shownPath } from '../state/files.ts';
import { runTestCommand } from '../test-command.ts';
import { attribute, currentBase, type Attribution } from './attribution.ts';
import { findHidden, ignoredCode } from './changed-files.ts';
import { findOutsideEdits } from './outside-edits.ts';
import { gatherReviews } from './reviews.ts';
import { findSecrets } from './scan.ts';
import { readBaseline, runTests, saveBaseline, type Progress } from './test-runs.ts';

/** Makes the contract for a caller that does not write builder.json, from the files that really changed. */
export type ContractSource = (task: Task, changes: FileChange[]) => BuilderContract;

export interface ObserveOptions extends Progress {
  contract?: ContractSource;
  /** Judges the work and records nothing. */
  dryRun?: boolean;
}

export interface Observation extends Attempt, Attribution {
  head: RepositoryHead | undefined;
  /** The files that a pull or a branch switch brought. */
  arrived: FileChange[];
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
  const { workTree, store } = ports;
  const [tree, head] = await Promise.all([workTree.snapshot(), workTree.head()]);
  const base = await currentBase(ports, run, task, tree);
  const held = await holdForProtectedChanges(ports, run, task, { base, tree, dryRun: options.dryRun });
  if (held) return held;
  const hasMoved = task.base_tree && task.base_head?.commit !== head?.commit && workTree.has(task.base_tree);
  const arrived = hasMoved ? await workTree.changes(task.base_tree ?? base, base) : [];

  const work = await attribute(ports, { run, task, base, tree }, (changes) =>
    options.contract
      ? { state: 'valid', value: options.contract(task, changes) }
      : readStored(ports, store.state, taskFile(run.id, task.id, 'builder.json'), { format: builderContractFormat }),
  );
  const artifacts = await readArtifacts(ports, run, task, tree);
  const own = stagesOf(task).filter((stage) => !HARNESS_STAGES.includes(stage));
  const workDigest = sha256(JSON.stringify([tree, own.map((stage) => artifacts[stage])]));
  const reviews = gatherReviews(ports, run, task, workDigest);
  if (isRefusal(reviews)) return reviews;

  const scansArtifacts = profileOf(run, task).required_checks.includes('no_secrets_introduced');
  const artifactFiles = (scansArtifacts ? own : []).map((stage): ChangedFile => {
    const path = shownPath(ports, store.state, runFile(run.id, stageArtifact(stage)));
    const reading = artifacts[stage];
    return { path, change: 'added', before: '', after: reading?.state === 'valid' ? toJson(reading.value) : '' };
  });
  const [tests, secrets, hidden] = await Promise.all([
    needsTests(task, work.changes) ? runTests(ports, run, { ...options, task }) : undefined,
    findSecrets([...work.files, ...artifactFiles]),
    findHidden(ports, work.files),
  ]);
  const begun = work.beganEarly ? { ...task, baseline_tree: undefined } : task;
  const baseline = tests && (await baselineFor(ports, run, begun, { ...options, tests, base: work.settledBase }));
  if (options.signal?.aborted) return refuse('cancelled', 'Validation was cancelled. The attempt is still open.');
  // The sandbox shows the tests the live files, so an edit meanwhile makes their result one of no snapshot.
  if (tests?.isolation === 'sandbox' && (await workTree.snapshot()) !== tree) {
    return refuse('tree_changed', 'Files changed while the tests ran. Validate again. No attempt was spent.');
  }
  const drifted = await findDrift(ports, run);
  const others = tasksOf(run).filter(({ id }) => id !== task.id);
  const theirs = [...(task.theirs ?? []), ...work.theirs];
  const asPassed = { ...task, base_tree: work.settledBase, end_tree: tree, theirs };
  const isLast = others.every(({ status }) => status === 'PASS');
  const outside = isLast ? await findOutsideEdits(ports, { run, tree, tests }, [...others, asPassed]) : undefined;
  return {
    ...work,
    outside,
    drifted,
    run,
    task,
    tree,
    head,
    arrived,
    artifacts,
    workDigest,
    reviews,
    secrets,
    hidden: [...hidden, ...ignoredCode(work.declaration.ignored)],
    tests,
    baseline,
  };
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
