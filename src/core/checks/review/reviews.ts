import { contextName } from '../../approvals/names.ts';
import { attemptsOf } from '../../run/run.ts';
import { clip } from '../../text.ts';
import { describeIssues, unverified, type Attempt, type Check, type Finding } from '../check.ts';
import { listed } from '../findings.ts';
import type { SeenReview } from './reviews.schema.ts';

export const REVIEW_FILE = /^validator-([\w.-]+)\.json$/;

export const typeOf = ({ file, verdict }: SeenReview): string =>
  verdict.validator_type ?? file.replace(REVIEW_FILE, '$1');

/** A PASS over a failed check of the reviewer's own is no PASS. */
export const objects = ({ verdict }: SeenReview): boolean =>
  verdict.status === 'FAIL' ||
  verdict.retry_recommendation !== 'none' ||
  verdict.checks.some(({ status }) => status === 'FAIL');

/** Adds the verdicts that are on disk now. One that objects is not replaced while the work stays the same. */
export function mergeReviews(seen: readonly SeenReview[], found: readonly SeenReview[]): SeenReview[] {
  const byFile = new Map(seen.map((review) => [review.file, review]));
  for (const review of found) {
    const earlier = byFile.get(review.file);
    const sameAttempt = earlier?.attempt === review.attempt;
    const isKnown = sameAttempt && JSON.stringify(earlier.verdict) === JSON.stringify(review.verdict);
    const stands = sameAttempt && objects(earlier) && earlier.work === review.work;
    if (!isKnown && !stands) byFile.set(review.file, review);
  }
  return [...byFile.values()];
}

/** The verdicts that are about the work as it is now. */
export function currentReviews({ reviews, workDigest, tree }: Attempt): SeenReview[] {
  return reviews.filter(({ work, verdict }) => work === workDigest && (verdict.tree ?? tree) === tree);
}

/** A reviewer's FAIL counts. Its PASS is one more check, and outweighs none. */
export function checkReviews(attempt: Attempt): Finding[] {
  const { run, task, workDigest } = attempt;
  const current = currentReviews(attempt);
  return attempt.reviews.flatMap((review): Finding[] => {
    const { validator, issues, checks, retry_recommendation: advice } = review.verdict;
    const name = `review_${typeOf(review)}`;
    const reviewer = clip(validator, 80);
    if (!objects(review)) {
      if (review.verdict.relayed && current.includes(review))
        return [unverified(name, `An agent relayed a PASS from ${reviewer}. The builder may have written it.`)];
      return current.includes(review)
        ? [{ name, status: 'PASS', basis: 'claimed', evidence: `${reviewer} passed the work.` }]
        : [unverified(name, `${reviewer} passed an earlier state of the work, which does not count.`)];
    }
    const points = issues.length ? issues : checks.filter(({ status }) => status === 'FAIL');
    const needsPerson = advice === 'ask_user' || advice === 'block';
    // A person has dealt with such a verdict by the time that another attempt, or the rest of this one, is judged.
    const wasHeard = needsPerson && (review.attempt < attemptsOf(run, task) || task.end_tree === attempt.tree);
    if (current.includes(review) && !wasHeard) {
      return (points.length ? points : [{}]).map((point): Check => ({
        name,
        status: 'FAIL',
        basis: 'claimed',
        evidence: `${reviewer} failed the work: ${clip(point.evidence ?? point.name ?? JSON.stringify(point), 600)}`,
        file: point.file,
        line: point.line,
        recommendation: needsPerson ? advice : undefined,
      }));
    }
    // An answer that an agent relayed lets the task go on, and does not settle what the reviewer found.
    if (advice === 'ask_user' && wasHeard && run.ledger.latest.get(contextName(task.id))?.status === 'APPROVED')
      return [unverified(name, `${reviewer} asked a question, which a person has answered.`)];
    return [
      {
        name,
        artifact: `review-${typeOf(review)
          .replace(/[^\w-]/g, '-')
          .slice(0, 40)}:${task.id}`,
        title: 'Accept work that its reviewer has not seen again',
        reason: `${reviewer} failed this task (${
          listed(
            points.map((point) => point.name ?? 'an issue'),
            3,
          ) || 'no reason given'
        }) and has given no verdict since. Have it review the work again, or accept without.`,
        sections: [{ heading: 'What the reviewer found', form: 'markdown', body: describeIssues(points) }],
        subject: workDigest,
      },
    ];
  });
}
