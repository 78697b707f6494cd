import { sha256 } from '../../core/digest.ts';
import { describeAction, type ToolCall } from '../../core/enforcement/action.ts';
import { callBudget } from '../../core/enforcement/budget.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { attemptsOf, tasksOf, type Run } from '../../core/run/run.ts';
import { recordAnswerOnSubject, type RequestKind } from '../requests/kind.ts';
import { applyControl, controlRequest } from '../requests/run-control.ts';
import { loggable } from './call-log.ts';
import { asksOfKind, closeAsk } from './inbox.ts';

export const toolBudget: RequestKind = {
  kind: 'tool-budget',
  derive: asksOfKind('tool-budget'),
  settle(change, request, answer) {
    closeAsk(change, request, answer);
    recordAnswerOnSubject(change, request, answer);
  },
};

export function budgetRequest(run: Run, task: Task, reason: string): Request {
  const { artifact, digest } = callBudget(run, task);
  const more = run.settings.guardrails.maxToolCallsPerTask;
  const effect = `The agent may make ${more} more edits and commands in this attempt. Otherwise it can only hand in what it has.`;
  return {
    kind: toolBudget.kind,
    artifact,
    digest,
    title: `Extend the tool-call budget of ${task.id}`,
    reason,
    sections: [{ heading: 'If you extend it', form: 'text', body: effect }],
    labels: { approve: `Allow ${more} more`, reject: 'Stop here' },
  };
}

/** For when the person wants their agent for something other than the run. */
export const pauseForOtherWork: RequestKind = {
  kind: 'pause-offer',
  derive: asksOfKind('pause-offer'),
  settle(change, request, answer) {
    closeAsk(change, request, answer);
    if (change.draft && answer.approved) applyControl(change.draft, 'pause', answer.person.name);
  },
};

export function pauseOffer(run: Run, { action }: ToolCall): Request {
  const attempts = tasksOf(run).map((task) => attemptsOf(run, task));
  const effect = controlRequest(run, 'pause').reason;
  return {
    kind: pauseForOtherWork.kind,
    artifact: 'pause-for-other-work',
    digest: sha256(JSON.stringify([run.id, 'pause', attempts])),
    title: 'Pause the run for other work?',
    reason: 'An agent was kept from writing outside a claimed task.',
    sections: [
      { heading: 'It tried', form: 'code', body: loggable(describeAction(action), action) },
      { heading: 'The open run', form: 'text', body: run.manifest.goal },
      { heading: 'If you pause', form: 'text', body: effect },
    ],
    labels: { approve: 'Pause', reject: 'Keep the run open' },
  };
}
