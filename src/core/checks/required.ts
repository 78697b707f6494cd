import type { Task } from '../formats/run.schema.ts';
import { HARNESS_STAGES } from '../formats/stage-formats.ts';
import { stagesOf, writesSource, type Run } from '../run/run.ts';
import type { StageId } from '../run/stages.ts';
import { artifactCheck } from './artifacts.ts';
import { checkNotEmpty } from './changes.ts';
import { observed, unverified, type Attempt, type Finding } from './check.ts';
import { holdsText, unlessOptional } from './contract.ts';
import { listed } from './findings.ts';
import { profileOf } from './profiles.ts';
import { checkSecrets } from './source/secrets.ts';
import { checkStubs } from './source/stubs.ts';
import { countRun, isGreen } from './tests/outcome.ts';
import { checkSkips } from './tests/skips.ts';

type Evaluator = (attempt: Attempt, name: string) => Finding[];
type Entry = Record<string, unknown>;

const STRIDE = /spoof|tamper|repudiat|disclosure|denial|\bdos\b|elevation|privilege|^[STRIDE]$/i;
const THREATS: StageId = '12-security-threat-model';
const COMPLIANCE: StageId = '13-compliance-checker';

/** The task's own artifact has a check that says so, and that once is enough. */
const isReportedUnusable = ({ task, artifacts }: Attempt, stage: StageId) =>
  artifacts[stage]?.state !== 'valid' && stagesOf(task).includes(stage) && !HARNESS_STAGES.includes(stage);

const present =
  (stage: StageId): Evaluator =>
  (attempt, name) =>
    isReportedUnusable(attempt, stage) ? [] : [artifactCheck(attempt, stage, name)];

/** @param lacks Says what is wrong with the artifact. */
function inArtifact(stage: StageId, clean: string, lacks: (artifact: Entry) => string[]): Evaluator {
  return (attempt, name) => {
    if (isReportedUnusable(attempt, stage)) return [];
    const reading = attempt.artifacts[stage];
    const gaps =
      reading?.state === 'valid'
        ? lacks(reading.value as Entry)
        : [`The artifact of ${stage} is missing or unreadable`];
    return [observed(name, !gaps.length, gaps.length ? `${listed(gaps, 5, '; ')}.` : clean)];
  };
}

function filled(stage: StageId, ...fields: string[]): Evaluator {
  return inArtifact(stage, `The artifact has ${fields.join(' and ')}.`, (artifact) =>
    fields.filter((field) => !holdsText(artifact[field])).map((field) => `${field} says nothing`),
  );
}

function each(stage: StageId, field: string, need: string, holds: (entry: Entry) => boolean): Evaluator {
  return inArtifact(stage, `No entry of ${field} lacks ${need}.`, (artifact) =>
    (artifact[field] as Entry[]).flatMap((entry, index) => (holds(entry) ? [] : [`${field}[${index}] needs ${need}`])),
  );
}

/** The harness writes the test report itself, so these judge the run that it is made from. */
const ofTestRun =
  (judge: (tests: NonNullable<Attempt['tests']>, name: string) => Finding): Evaluator =>
  ({ tests }, name) => [tests ? judge(tests, name) : unverified(name, 'No tests were run.')];

const EVALUATORS = new Map<string, Evaluator>(
  Object.entries({
    environment_report_present: present('00-environment'),
    environment_run_mode_valid: filled('00-environment', 'run_mode'),
    transcript_present: present('01-transcript'),
    transcript_has_goals: filled('01-transcript', 'goals'),
    architecture_artifact_present: present('06-architecture'),
    components_and_interfaces_defined: filled('06-architecture', 'components', 'interfaces'),
    tradeoffs_documented: filled('06-architecture', 'tradeoffs'),
    security_boundaries_identified: filled('06-architecture', 'security_boundaries'),
    threat_model_artifact_present: present(THREATS),
    stride_categories_covered: each(THREATS, 'threats', 'a STRIDE category', ({ category }) =>
      STRIDE.test(String(category)),
    ),
    high_risks_have_mitigation: each(
      THREATS,
      'threats',
      'a mitigation for its high risk',
      ({ risk, severity, mitigation }) => !/high|critical/i.test(String(risk ?? severity)) || holdsText(mitigation),
    ),
    compliance_report_present: present(COMPLIANCE),
    frameworks_enumerated: filled(COMPLIANCE, 'frameworks'),
    gaps_have_remediation: each(COMPLIANCE, 'gaps', 'a remediation', ({ remediation }) => holdsText(remediation)),
    files_modified_nonempty: checkNotEmpty,
    no_placeholder_stubs: checkStubs,
    no_secrets_introduced: checkSecrets,
    no_silent_skips: checkSkips,
    tests_run_evidence: ({ run, contract }, name) => {
      const isListed = contract.state === 'valid' && holdsText(contract.value.tests_run);
      const check = observed(name, isListed, `The builder lists ${isListed ? 'the' : 'no'} tests that it ran.`);
      return [unlessOptional(run, { ...check, basis: 'claimed' })];
    },
    test_report_exists: ofTestRun(({ ended }, name) =>
      observed(
        name,
        ended === 'exit',
        ended === 'exit' ? 'RStack writes it from its own run.' : 'The tests did not finish.',
      ),
    ),
    test_results_counted: ofTestRun((tests, name) =>
      countRun(tests) ? observed(name, true, `${countRun(tests) ?? 0} ran.`) : unverified(name, 'No test was counted.'),
    ),
    failures_have_root_cause: ofTestRun((tests, name) =>
      isGreen(tests)
        ? observed(name, true, 'No test failed.')
        : unverified(name, 'RStack tells old failures from new ones, and not why they fail.'),
    ),
  } satisfies Record<string, Evaluator>),
);

/** The required checks of the task's profile, less those that every task gets and that are `done` already. */
export function checkRequired(attempt: Attempt, done: readonly Finding[]): Finding[] {
  return profileOf(attempt.run, attempt.task)
    .required_checks.filter((id) => !done.some(({ name }) => name === id))
    .flatMap((id) => {
      const name = `required_check_${id}`;
      const unknown = `RStack has no check "${id}". Correct or remove it in .rstack/validators/registry.json.`;
      return EVALUATORS.get(id)?.(attempt, name) ?? [observed(name, false, unknown)];
    });
}

/** What a builder is told will be checked, besides the tests and the artifacts' schemas. */
export function describeChecks(run: Run, task: Task): string[] {
  const required = profileOf(run, task).required_checks;
  const source = [
    'files_modified must list every file that you changed, and no other.',
    'Add no secret and no stub. Do not skip, focus or empty a test, or weaken the test command.',
    'Deleting a test or changing what it expects goes to the person.',
  ];
  return [
    ...(stagesOf(task).includes('07-code') ? ['The diff must not be empty.'] : []),
    ...(writesSource(task) ? source : []),
    ...(required.includes('stride_categories_covered')
      ? ['Each threat needs a STRIDE category, and each high risk a mitigation.']
      : []),
    ...run.settings.reviewPolicy.required_validators.map((type) => `A reviewer of type ${type} must give a verdict.`),
  ];
}
