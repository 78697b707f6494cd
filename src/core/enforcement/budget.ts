import { standingOfSubject } from '../approvals/standing.ts';
import { sha256 } from '../digest.ts';
import type { Task } from '../formats/run.schema.ts';
import { attemptsOf, type Run } from '../run/run.ts';

interface CallBudget {
  limit: number;
  /** The request that would extend it, by the same number again. */
  artifact: string;
  digest: string;
}

/** How many edits and commands the task's current attempt may make. */
export function callBudget(run: Run, task: Task): CallBudget {
  for (let round = 1; ; round++) {
    const artifact = `tool-budget:${task.id}:${attemptsOf(run, task)}.${round}`;
    const digest = sha256(`${run.id}/${artifact}`);
    if (standingOfSubject(run.ledger, artifact, digest).state !== 'approved') {
      return { limit: round * run.settings.guardrails.maxToolCallsPerTask, artifact, digest };
    }
  }
}
