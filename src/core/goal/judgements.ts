import { plural } from '../text.ts';
import { HARNESS_PREFIX, resultOf, valueAt, type Result } from './criteria.ts';
import type { Criterion, GoalFeedback, GoalVerdicts } from './goal.schema.ts';

export interface Opinions {
  iteration: number;
  verdicts: GoalVerdicts | undefined;
  feedback: GoalFeedback | undefined;
  exists: (path: string) => boolean;
}

/** What goal-verdict.json, else stage 11, says of a judge criterion. An opinion from an earlier iteration is none. */
export function judgeByOpinion(
  criterion: Criterion,
  { iteration, verdicts = [], feedback, exists }: Opinions,
): Result | undefined {
  const listed = Array.isArray(verdicts) ? verdicts : 'verdicts' in verdicts ? verdicts.verdicts : [verdicts];
  const isCurrent = (given: { iteration?: number }) => (given.iteration ?? 1) >= iteration;
  const claimed = (
    met: boolean,
    judge: string,
    opinion: { reasoning?: string; recommendation?: string; recommended_rerun_stages?: string[] },
  ) =>
    resultOf(
      criterion,
      met,
      `${criterion.question ?? ''} ${judge} says ${met ? 'yes' : 'no'}. ${opinion.reasoning ?? ''}`.trim(),
      {
        basis: 'claimed',
        rerun: [...(criterion.rerun_stages ?? []), ...(opinion.recommended_rerun_stages ?? [])],
        blocks: !met && opinion.recommendation === 'block',
      },
    );

  const verdict = listed.findLast((each) => each.criterion_id === criterion.id && isCurrent(each));
  if (verdict) return claimed(verdict.verdict === 'PASS', verdict.judge ?? 'goal-verdict.json', verdict);

  const evaluation = feedback?.goal_evaluation;
  const opinion =
    evaluation && isCurrent(evaluation) && evaluation.criteria?.find((each) => each.criterion_id === criterion.id);
  if (!opinion || opinion.result === 'unknown') return undefined;
  const met = opinion.result === 'met';
  return met && !(opinion.evidence?.length && opinion.evidence.every(exists))
    ? undefined
    : claimed(met, 'Stage 11', opinion);
}

/** No goal is met while the feedback stage reports a critical issue. */
export function judgeFeedback({ issues = [], summary, goal_evaluation }: GoalFeedback): Result {
  const critical = issues.filter((issue) => String(valueAt(issue, 'severity')).toLowerCase() === 'critical');
  const counted = Number(valueAt(summary, 'critical_count')) || 0;
  const count = Math.max(critical.length, counted, goal_evaluation?.critical_count ?? 0);
  const textsAt = (path: string) =>
    critical.map((issue) => valueAt(issue, path)).filter((value) => typeof value === 'string');
  const rerun = [...(goal_evaluation?.recommended_rerun_stages ?? []), ...textsAt('remediation.agent_to_rerun')];
  return {
    id: `${HARNESS_PREFIX}no_critical_feedback_issues`,
    status: count ? 'FAIL' : 'PASS',
    evidence: `Stage 11 reports ${plural(count, 'critical issue')}. ${textsAt('description').join(' ')}`.trim(),
    basis: 'claimed',
    rerun: rerun.length ? rerun : ['07-code'],
  };
}
