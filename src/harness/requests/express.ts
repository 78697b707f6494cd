import { EXPRESS_REQUEST } from '../../core/approvals/names.ts';
import { sha256 } from '../../core/digest.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { recordAnswerOnSubject, type RequestKind } from './kind.ts';

/** Skipping the lane's gates for one run. An agent can ask for it and no more. */
export const express: RequestKind = {
  kind: 'express',
  settle(change, request, answer) {
    recordAnswerOnSubject(change, request, answer);
    if (answer.approved) change.draft?.updateManifest({ mode: 'express' });
  },
};

export function expressRequest(runId: string, goal: string): Request {
  const effect = 'Work begins without your approval of the plan. Policy gates, checks and tests still apply.';
  return {
    kind: express.kind,
    artifact: EXPRESS_REQUEST,
    runId,
    title: 'Run in express mode',
    reason: 'Express mode was asked for. The run stays interactive unless you agree.',
    sections: [
      { heading: 'Goal', form: 'text', body: goal },
      { heading: 'What changes', form: 'text', body: effect },
    ],
    digest: sha256(JSON.stringify([runId, goal])),
  };
}
