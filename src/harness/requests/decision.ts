import { decisionName } from '../../core/approvals/names.ts';
import { sha256 } from '../../core/digest.ts';
import type { Decision } from '../../core/formats/decisions.schema.ts';
import type { Request, Section } from '../../core/formats/requests.schema.ts';
import { refuse } from '../../core/refusal.ts';
import { decideClaim } from '../../core/run/claim.ts';
import { decisionsBeforeDone } from '../../core/run/run-status.ts';
import { isOpen } from '../../core/run/run.ts';
import { clip, oneLine } from '../../core/text.ts';
import { updateDecision } from '../decisions.ts';
import type { RequestKind } from './kind.ts';

/** A pending decision. The person's comment is the answer; without one, the proposal or recommendation is. */
export const decision: RequestKind = {
  kind: 'decision',

  derive({ run }) {
    if (!run || !isOpen(run)) return [];
    const claim = decideClaim(run);
    const holding = claim.outcome === 'needs-decisions' ? claim.decisions : decisionsBeforeDone(run);
    return run.decisions
      .filter(({ status }) => status === 'pending')
      .map((pending) => decisionRequest(run.id, pending, holding.includes(pending)));
  },

  settle({ draft }, { artifact }, { approved, comments, person }) {
    const pending = draft?.run.decisions.find(({ decision_id }) => decisionName(decision_id) === artifact);
    if (!draft || !pending) return undefined;
    const { decision_id, proposed, recommendation } = pending;
    if (!approved) {
      updateDecision(draft, pending, { proposed: undefined });
      draft.event('decision_deferred', { decision_id, by: person.name, comments });
      return undefined;
    }
    const resolution = comments ?? proposed?.resolution ?? recommendation;
    if (!resolution) return refuse('answer_needed', `${decision_id} needs an answer. Give it as the comment.`);
    const status = proposed?.status ?? 'resolved';
    updateDecision(draft, pending, {
      status,
      resolution,
      resolved_by: person.name,
      resolved_at: draft.now,
      proposed: undefined,
    });
    draft.event('decision_resolved', { decision_id, status, resolved_by: person.name });
    return undefined;
  },
};

function decisionRequest(runId: string, pending: Decision, blocking: boolean): Request {
  const { decision_id, question, impact, required_before_stage, recommendation, proposed } = pending;
  const waives = proposed?.status === 'waived';
  const suggestion = proposed?.resolution ?? recommendation;
  const sections: Section[] = [{ heading: 'Question', form: 'text', body: question }];
  if (suggestion)
    sections.push({
      heading: waives ? 'Proposed reason to waive it' : 'Suggested answer',
      form: 'text',
      body: suggestion,
    });
  return {
    kind: decision.kind,
    artifact: decisionName(decision_id),
    runId,
    blocking,
    title: `Decide: ${clip(oneLine(question), 80)}`,
    reason: `${decision_id} affects ${impact} and must be decided before ${required_before_stage}.`,
    sections,
    // Putting it off stamps it with the time, which must not make its card stale.
    digest: sha256(JSON.stringify([runId, { ...pending, updated_at: undefined }])),
    labels: { approve: waives ? 'Waive' : 'Decide', reject: 'Not now' },
    wantsText: !suggestion,
    options: pending.options?.filter((option) => typeof option === 'string'),
  };
}
