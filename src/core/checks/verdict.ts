import { standingOfSubject } from '../approvals/standing.ts';
import { sha256 } from '../digest.ts';
import type { ValidatorContract } from '../formats/contracts.schema.ts';
import { attemptsOf } from '../run/run.ts';
import { checkArtifacts } from './artifacts.ts';
import { checkChanges } from './changes.ts';
import { isQuestion, type Attempt, type Check, type Finding, type Question } from './check.ts';
import { checkContract, checkRelayedAnswer, checkTelemetry } from './contract.ts';
import { checkDrift } from './drift.ts';
import { checkOutsideEdits, type OutsideEdits } from './outside-edits.ts';
import { profileOf } from './profiles.ts';
import { checkRequired } from './required.ts';
import { checkIndependence, independenceOf } from './review/independence.ts';
import { checkReviews } from './review/reviews.ts';
import { checkIgnoredCode } from './source/ignored.ts';
import { checkSecrets } from './source/secrets.ts';
import { checkStubs } from './source/stubs.ts';
import { checkTestConfiguration } from './tests/configuration.ts';
import { checkTestIntegrity } from './tests/integrity.ts';
import { executionOf } from './tests/outcome.ts';
import { checkSkips } from './tests/skips.ts';
import { checkTests } from './tests/tests.ts';

type Checker = (attempt: Attempt) => Finding[];

const CHECKS: readonly Checker[] = [
  checkContract,
  checkTelemetry,
  checkRelayedAnswer,
  checkArtifacts,
  checkChanges,
  checkIgnoredCode,
  checkDrift,
  checkTests,
  checkReviews,
  checkIndependence,
];
/** For any task that changed a file, whatever its lane and its profile. */
export const SOURCE_CHECKS: readonly Checker[] = [
  checkSecrets,
  checkStubs,
  checkSkips,
  checkTestIntegrity,
  checkTestConfiguration,
];

export type Verdict = ValidatorContract & { checks: Check[]; issues: Check[] };

/** A verdict, or the questions that stand between the attempt and a PASS. */
export function judge(attempt: Attempt & { outside?: OutsideEdits }): { verdict: Verdict } | { questions: Question[] } {
  const always = [...CHECKS, ...(attempt.changes.length ? SOURCE_CHECKS : [])].flatMap((check) => check(attempt));
  const outside = attempt.outside ? checkOutsideEdits(attempt.outside) : [];
  const findings = [...always, ...checkRequired(attempt, always), ...outside].map((each) => applyAnswer(attempt, each));
  const checks = findings.filter((finding): finding is Check => !isQuestion(finding));
  const issues = checks.filter(({ status }) => status === 'FAIL');
  const questions = findings.filter(isQuestion);
  // Nobody is asked about work that fails anyway.
  if (questions.length && !issues.length) return { questions };

  const { run, task, tree, base, tests, sizes } = attempt;
  const { validator_type, ...validator_profile } = profileOf(run, task);
  const total = (side: 'added' | 'removed') => sizes.reduce((sum, size) => sum + size[side], 0);
  const unasked = questions.map(({ name, reason, file, line }): Check => ({
    name,
    file,
    line,
    status: 'WARN',
    basis: 'observed',
    evidence: `${reason} A person will be asked once the failures are mended.`,
  }));
  return {
    verdict: {
      task_id: task.id,
      validator: 'rstack-harness',
      harness: 'rstack',
      model: null,
      validator_type,
      status: issues.length ? 'FAIL' : 'PASS',
      checks: [...checks, ...unasked],
      issues,
      retry_recommendation: recommend(issues),
      attempt: attemptsOf(run, task),
      tree,
      base_tree: base,
      diff: { files: sizes.length, added: total('added'), removed: total('removed') },
      validator_profile,
      independence: independenceOf(attempt),
      execution: tests ? executionOf(tests, tree) : null,
    },
  };
}

function recommend(issues: Check[]): Verdict['retry_recommendation'] {
  const advised = (['block', 'ask_user'] as const).find((advice) =>
    issues.some((issue) => issue.recommendation === advice),
  );
  return advised ?? (issues.length ? 'retry_builder' : 'none');
}

/** A question that a person has answered becomes a check. */
export function applyAnswer({ run }: Pick<Attempt, 'run'>, finding: Finding): Finding {
  if (!isQuestion(finding)) return finding;
  const { name, artifact, subject, reason, file, line, recommendation } = finding;
  const { state, record } = standingOfSubject(run.ledger, artifact, sha256(subject));
  if (state !== 'approved' && state !== 'rejected') return finding;
  const evidence = `${record.approver} ${state} ${artifact}${record.comments ? `: ${record.comments}.` : '.'} ${reason}`;
  const check = { name, file, line, evidence, basis: 'unverified' } as const;
  return state === 'approved' ? { ...check, status: 'WARN' } : { ...check, status: 'FAIL', recommendation };
}
