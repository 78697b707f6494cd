import { sha256 } from '../../core/digest.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Criterion } from '../../core/goal/goal.schema.ts';
import { recordAnswerOnSubject, type RequestKind } from './kind.ts';

/** What the goal loop needs from a person. It holds up the loop, and never the run. */
export const goal: RequestKind = { kind: 'goal', settle: recordAnswerOnSubject };

export function commandRequest(runId: string, { id, command = '', expect_exit_code = 0 }: Criterion): Request {
  const effect = `It runs in the project's folder with your rights, each time that this run's goal is checked. Exit code ${expect_exit_code} meets the criterion.`;
  return {
    kind: goal.kind,
    artifact: `goal-command:${id}`,
    runId,
    title: 'Let the goal loop run a command',
    reason: `The goal's criterion ${id} is a command, which runs only if you allow it.`,
    sections: [
      { heading: 'Command', form: 'code', body: command },
      { heading: 'What you allow', form: 'text', body: effect },
    ],
    digest: sha256(JSON.stringify([runId, command, expect_exit_code])),
    labels: { approve: 'Allow', reject: 'Refuse' },
  };
}

/** @param work Names the work that is judged, so that the answer does not carry over to other work. */
export function judgeRequest(runId: string, { id, question = '' }: Criterion, work: string): Request {
  return {
    kind: goal.kind,
    artifact: `goal-judge:${id}`,
    runId,
    title: 'Judge whether the goal is met',
    reason: `No one has judged the goal's criterion ${id}. If it is not met, your comment goes to the builder.`,
    sections: [{ heading: 'Question', form: 'text', body: question }],
    digest: sha256(JSON.stringify([runId, question, work])),
    labels: { approve: 'Accept as met', reject: 'Send back' },
  };
}
