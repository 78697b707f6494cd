import type { Section } from '../../formats/requests.schema.ts';
import { describeIssues, observed, unverified, type Attempt, type Finding } from '../check.ts';
import { holdsText } from '../contract.ts';
import { answerTo } from '../findings.ts';
import { currentReviews, typeOf } from './reviews.ts';

const NAME = 'review_independence';
const waiverName = ({ task }: Attempt) => `independence-waiver:${task.id}`;
const known = (harness: string | null | undefined) => (holdsText(harness) ? harness?.trim().toLowerCase() : undefined);

/** Who built and who reviewed, against the review policy. Neither the harness's checks nor a relayed verdict meet it. */
export function independenceOf(attempt: Attempt) {
  const policy = attempt.run.settings.reviewPolicy;
  const { agent, harness, model } =
    attempt.contract.state === 'valid' ? attempt.contract.value : { agent: null, harness: null, model: null };
  const builder = { agent: agent ?? null, harness: harness ?? null, model: model ?? null };
  const validators = currentReviews(attempt)
    .filter(({ verdict }) => !verdict.relayed)
    .map((review) => {
      const { validator, status, harness = null, model = null } = review.verdict;
      return { validator, validator_type: typeOf(review), harness, model, status };
    });
  const comparesHarnesses = policy.require_cross_harness_review || policy.forbid_same_harness_builder_and_validator;
  const own = known(builder.harness);
  const nameless = [
    ...(own ? [] : ['the builder']),
    ...validators.filter((each) => !known(each.harness)).map(({ validator }) => validator),
  ];
  const unverifiable = comparesHarnesses ? nameless.map((who) => `The contract of ${who} names no harness.`) : [];
  const same =
    policy.forbid_same_harness_builder_and_validator && own
      ? validators.filter((each) => known(each.harness) === own)
      : [];
  const same_harness_findings = same.map(({ validator }) => `${validator} ran in the builder's harness, ${own ?? ''}.`);
  const missing_validator_types = policy.required_validators.filter(
    (type) => !validators.some((each) => each.validator_type === type),
  );
  // With no reviewer at all, it does not matter who built.
  const lacksOutsider =
    policy.require_cross_harness_review && validators.every((each) => own && known(each.harness) === own);
  const violations = [
    ...same_harness_findings,
    ...(lacksOutsider ? [`No reviewer ran in another harness than ${own ?? "the builder's"}.`] : []),
    ...missing_validator_types.map((type) => `No reviewer of type ${type} gave a verdict.`),
  ];
  const waived =
    violations.length > 0 && answerTo(attempt.run, waiverName(attempt), JSON.stringify(violations)) === 'approved';
  const isMet = !violations.length && !unverifiable.length;
  const fails = violations.length > 0 && !waived && policy.fallback_behavior !== 'warn';
  const met = validators.length
    ? 'The review policy is met.'
    : 'No independent reviewer gave a verdict, and the policy needs none.';
  return {
    enforced: comparesHarnesses || policy.required_validators.length > 0,
    status: isMet ? 'PASS' : fails ? 'FAIL' : 'WARN',
    fallback_behavior: policy.fallback_behavior,
    recommendation: fails ? policy.fallback_behavior : 'none',
    builder,
    validators,
    same_harness_findings,
    missing_validator_types,
    violations,
    waived,
    unverified: unverifiable,
    explanation: isMet
      ? met
      : [
          ...violations,
          ...unverifiable,
          ...(violations.length ? [] : ['With that identity missing, independence cannot be verified.']),
        ].join(' '),
  };
}

export function checkIndependence(attempt: Attempt): Finding[] {
  const { enforced, status, violations, fallback_behavior: fallback, explanation } = independenceOf(attempt);
  if (!enforced) return [];
  if (status === 'PASS') return [{ ...observed(NAME, true, explanation), basis: 'claimed' }];
  if (!violations.length || fallback === 'warn') return [unverified(NAME, explanation)];
  const relayed = currentReviews(attempt)
    .filter(({ verdict }) => verdict.relayed)
    .map((review): Section => ({
      heading: `An agent relayed this ${typeOf(review)} review. RStack cannot tell whether the builder wrote it`,
      form: 'markdown',
      body: describeIssues(review.verdict.checks),
    }));
  const body = `A reviewer in another agent host saves its verdict as ${attempt.task.output_dir}/validator-<type>.json. Then validate again.`;
  return [
    {
      name: NAME,
      artifact: waiverName(attempt),
      title: 'Waive the independent review',
      reason: explanation,
      sections: [...relayed, { heading: 'To meet the policy instead', form: 'text', body }],
      subject: JSON.stringify(violations),
      labels: { approve: 'Waive', reject: 'Do not waive' },
      recommendation: fallback,
    },
  ];
}
