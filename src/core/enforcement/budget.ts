import { standingOfSubject } from '../approvals/standing.ts';
import { sha256 } from '../digest.ts';
import type { Task } from '../formats/run.schema.ts';
import { attemptsOf, type Run } from '../run/run.ts';
import type { GuardedTask } from './enforcement.schema.ts';

interface CallBudget extends Pick<GuardedTask, 'attempt' | 'extension'> {
  limit: number;
}

/** The attempt that a claimed task is in, and how many edits and commands that may make. */
export function callBudget(run: Run, task: Task): CallBudget {
  // The claim is sealed. The count of attempts also follows the events, to which anyone may add.
  const attempt = task._claim?.attempt ?? attemptsOf(run, task);
  const more = run.settings.guardrails.maxToolCallsPerTask;
  for (let round = 1; ; round++) {
    const artifact = `tool-budget:${task.id}:${attempt}.${round}`;
    const digest = sha256(`${run.id}/${artifact}`);
    if (standingOfSubject(run.ledger, artifact, digest).state !== 'approved') {
      return { attempt, limit: round * more, extension: { artifact, digest, more } };
    }
  }
}
