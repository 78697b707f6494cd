import { decideClaim } from '../../core/run/claim.ts';
import { ledgerFacts, recordAnswerOnSubject, type RequestKind } from './kind.ts';

/** Going on although a budget is spent. */
export const overspend: RequestKind = {
  kind: 'budget',

  derive({ run }) {
    const claim = run && decideClaim(run);
    if (!run || claim?.outcome !== 'over-budget') return [];
    const { artifact, reason, digest } = claim.overspend;
    const { rejected, audit } = ledgerFacts(run, artifact, digest);
    const body = 'Work goes on until more is spent. To stop being asked, raise the limit in .rstack/budget.json.';
    const sections = [...audit, { heading: 'If you approve', form: 'text' as const, body }];
    const title = 'Spend beyond the budget';
    return [
      {
        kind: overspend.kind,
        artifact,
        runId: run.id,
        taskId: claim.task.id,
        blocking: true,
        title,
        reason,
        sections,
        digest,
        rejected,
      },
    ];
  },

  settle: recordAnswerOnSubject,
};
