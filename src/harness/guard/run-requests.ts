import { sha256 } from '../../core/digest.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { attemptsOf, tasksOf, type Run } from '../../core/run/run.ts';
import { recordAnswerOnSubject, type RequestKind } from '../requests/kind.ts';
import { applyControl, controlRequest } from '../requests/run-control.ts';
import { TOOL_BUDGET } from './budget-stop.ts';
import { closeAsk } from './inbox.ts';

export const toolBudget: RequestKind = {
  kind: TOOL_BUDGET,
  settle(change, request, answer) {
    closeAsk(change, request, answer);
    recordAnswerOnSubject(change, request, answer);
  },
};

/** For when the person wants their agent for something other than the run. */
export const pauseForOtherWork: RequestKind = {
  kind: 'pause-offer',
  settle(change, request, answer) {
    closeAsk(change, request, answer);
    if (change.draft && answer.approved) applyControl(change.draft, 'pause', answer.person.name);
  },
};

export function pauseOffer(run: Run): Request {
  const attempts = tasksOf(run).map((task) => attemptsOf(run, task));
  const effect = controlRequest(run, 'pause').reason;
  return {
    kind: pauseForOtherWork.kind,
    artifact: 'pause-for-other-work',
    digest: sha256(JSON.stringify([run.id, 'pause', attempts])),
    title: 'Pause the run for other work?',
    reason: 'An agent was kept from writing outside a claimed task.',
    sections: [
      { heading: 'The open run', form: 'text', body: run.manifest.goal },
      { heading: 'If you pause', form: 'text', body: effect },
    ],
    labels: { approve: 'Pause', reject: 'Keep the run open' },
  };
}
