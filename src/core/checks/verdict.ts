import { standingOfSubject } from '../approvals/standing.ts';
import { sha256 } from '../digest.ts';
import type { ValidatorContract } from '../formats/contracts.schema.ts';
import { attemptsOf } from '../run/run.ts';
import { checkChanges } from './changes.ts';
import { isQuestion, type Attempt, type Check, type Finding, type Question } from './check.ts';
import { checkContract } from './contract.ts';
import { checkTests } from './tests.ts';

const CHECKS: readonly ((attempt: Attempt) => Finding[])[] = [checkContract, checkChanges, checkTests];

export type Verdict = ValidatorContract & { checks: Check[]; issues: Check[] };

/** A verdict, or the questions that stand between the attempt and a PASS. */
export function judge(attempt: Attempt): { verdict: Verdict } | { questions: Question[] } {
  const findings = CHECKS.flatMap((check) => check(attempt)).map((finding) => applyAnswer(attempt, finding));
  const checks = findings.filter((finding): finding is Check => !isQuestion(finding));
  const issues = checks.filter(({ status }) => status === 'FAIL');
  const questions = findings.filter(isQuestion);
  // Nobody is asked about work that fails anyway.
  if (questions.length && !issues.length) return { questions };

  const { run, task, tree, tests } = attempt;
  return {
    verdict: {
      task_id: task.id,
      validator: 'rstack-harness',
      harness: 'rstack',
      status: issues.length ? 'FAIL' : 'PASS',
      checks,
      issues,
      retry_recommendation: issues.length ? 'retry_builder' : 'none',
      attempt: attemptsOf(run, task),
      tree,
      execution: tests
        ? { command: tests.command, ended: tests.ended, exit_code: tests.exitCode, duration_ms: tests.durationMs }
        : null,
    },
  };
}

function applyAnswer({ run }: Attempt, finding: Finding): Finding {
  if (!isQuestion(finding)) return finding;
  const { state, record } = standingOfSubject(run.ledger, finding.artifact, sha256(finding.subject));
  if (state !== 'approved' && state !== 'rejected') return finding;
  return {
    name: finding.name,
    status: state === 'approved' ? 'WARN' : 'FAIL',
    evidence: `${finding.reason} ${record.approver} ${state} ${finding.artifact}${record.comments ? `: ${record.comments}` : '.'}`,
    basis: 'unverified',
  };
}
