import { overrideName } from '../../core/approvals/names.ts';
import { describeIssues } from '../../core/checks/check.ts';
import { sha256 } from '../../core/digest.ts';
import { decideClaim } from '../../core/run/claim.ts';
import { attemptBudget } from '../../core/run/run.ts';
import { plural } from '../../core/text.ts';
import { checkTitle } from '../../protocol/check-titles.ts';
import { latestVerdict } from '../state/verdicts.ts';
import { ledgerFacts, recordAnswerOnSubject, type RequestKind } from './kind.ts';

/** One more attempt for a task that has spent its budget, or that a validator blocked. */
export const override: RequestKind = {
  kind: 'override',

  derive({ run }, ports) {
    const claim = run && decideClaim(run);
    if (!run || claim?.outcome !== 'needs-override') return [];
    const { task } = claim;
    const { used, limit } = attemptBudget(run, task);
    const artifact = overrideName(task.id);
    const failures = describeIssues(latestVerdict(ports, run.id, task.id)?.issues ?? [], checkTitle);
    const digest = sha256(JSON.stringify([run.id, artifact, used, failures]));
    const { rejected, audit } = ledgerFacts(run, artifact, digest);
    return [
      {
        kind: override.kind,
        artifact,
        runId: run.id,
        taskId: task.id,
        blocking: true,
        title: `Allow one more attempt at ${task.id}`,
        reason: `${task.id} is blocked after ${plural(used, 'attempt')}; the budget is ${limit}.`,
        sections: failures
          ? [...audit, { heading: 'Why the last attempt failed', form: 'markdown', body: failures }]
          : audit,
        digest,
        rejected,
      },
    ];
  },

  settle: recordAnswerOnSubject,
};
