// What stops a hand-in before any check runs. Neither costs an attempt.
import { taskFile } from '../../core/formats/layout.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { shortOutline } from '../../core/packet/hand-in.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { blockingDecisions } from '../../core/run/readiness.ts';
import { stagesOf, type Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';

/** The work may depend on the answer, and after the last task nothing else would wait for it. */
export function refuseIfUndecided(run: Run, task: Task): Refusal | undefined {
  const pending = blockingDecisions(run, stagesOf(task)).map(({ decision_id }) => decision_id);
  const reason = `${task.id} cannot pass until a person decides ${pending.join(', ')}. No attempt was spent. Its packet will then hold the answer: read it again before you hand in.`;
  const details = { task_id: task.id, readiness: { status: 'FAIL', pending_required: pending } };
  return pending.length ? refuse('not_ready', reason, details) : undefined;
}

export function hasWrittenContract({ store }: Ports, runId: string, taskId: string): boolean {
  return store.state.size(taskFile(runId, taskId, 'builder.json')) !== undefined;
}

/** For a caller that brings no contract of its own. */
export function refuseWithoutContract(ports: Ports, { run, task }: { run: Run; task: Task }): Refusal | undefined {
  if (!run.settings.guardrails.requireBuilderContract || hasWrittenContract(ports, run.id, task.id)) return undefined;
  const reason = `${task.id} was handed in with no contract, so nothing was checked and no attempt was spent. Pass this as \`builder\`: ${shortOutline(task)}`;
  return refuse('missing_contract', reason, { task_id: task.id });
}
