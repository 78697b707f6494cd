import type { Question } from '../../core/checks/check.ts';
import { judge, type Verdict } from '../../core/checks/verdict.ts';
import { taskFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import { missingApprovals } from '../../core/run/gates.ts';
import { claimedTasks, isOpen, refuseAsNotOpen, type Run } from '../../core/run/run.ts';
import { leaveReceipt } from '../attest/packs.ts';
import type { Ports } from '../ports.ts';
import { question, questionRequest } from '../requests/question.ts';
import { changeRun, NO_RUN, refuseIfUnreadable } from '../state/change.ts';
import { viewProject, type Project } from '../state/project.ts';
import { holdOnWorkTree } from '../work/holds.ts';
import { finishRun } from './final.ts';
import { refuseIfUndecided, refuseWithoutContract } from './hand-in.ts';
import { observeAttempt, type ObserveOptions } from './observe.ts';
import { saveAttribution } from './record-work.ts';
import { recordVerdict } from './record.ts';

interface ValidateInput extends ObserveOptions {
  runId?: string;
  taskId?: string;
}

export type Validation = { runId: string; taskId: string } & ({ verdict: Verdict } | { questions: Question[] });

/** Checks a claimed task against the real diff and the real tests. Nothing else can make a task PASS. */
export async function validateTask(ports: Ports, input: ValidateInput): Promise<Validation | Refusal> {
  const claimed = await viewProject(ports, input.runId, (project) => findClaim(project, input.taskId));
  if (isRefusal(claimed)) return claimed;
  const hold = holdOnWorkTree(ports, claimed.run);
  if (hold) return hold;
  const empty = input.contract || input.dryRun ? undefined : refuseWithoutContract(ports, claimed);
  if (empty) return empty;
  const ids = { runId: claimed.run.id, taskId: claimed.task.id };

  const observed = await observeAttempt(ports, claimed.run, claimed.task, input);
  if (isRefusal(observed)) return observed;
  if (input.dryRun) return { ...ids, ...judge(observed) };

  const outcome = await changeRun(ports, ids.runId, (draft, change) => {
    const current = findClaim(change.project, ids.taskId);
    if (isRefusal(current)) return current;
    if (current.task._claim?.nonce !== claimed.task._claim?.nonce) {
      return refuse('claim_changed', `${ids.taskId} was claimed anew while its tests ran, so the result was dropped.`);
    }
    const attempt = { ...observed, ...current };
    const judgement = judge(attempt);
    change.withdraw(
      ({ kind, runId, taskId }) => kind === question.kind && runId === ids.runId && taskId === ids.taskId,
    );
    saveAttribution(draft, attempt);
    if ('verdict' in judgement) {
      recordVerdict({ ports, draft, attempt, sources: attempt.sources, verdict: judgement.verdict });
    } else {
      for (const asked of judgement.questions) change.raise(questionRequest(ids.runId, ids.taskId, asked));
      // Kept, so that validating again after the answer needs no contract.
      if (attempt.contract.state === 'valid') {
        draft.tx.state.write(taskFile(ids.runId, ids.taskId, 'builder.json'), toJson(attempt.contract.value));
      }
    }
    return { ...ids, ...judgement };
  });
  if ('verdict' in outcome && outcome.verdict.status === 'PASS') {
    // A quick run is now done. In another with no release to approve, the last PASS leads straight to the final check.
    if (claimed.run.plan?.lane === 'quick') await leaveReceipt(ports, claimed.run);
    else await finishRun(ports, ids.runId, input);
  }
  return outcome;
}

function findClaim(project: Project, taskId: string | undefined): { run: Run; task: Task } | Refusal {
  const { run } = project;
  const unreadable = refuseIfUnreadable(project);
  if (unreadable || !run) return unreadable ?? NO_RUN;
  const task = claimedTasks(run).find(({ id }) => id === (taskId ?? id));
  if (!task) return refuse('task_not_claimed', `${taskId ? `${taskId} is not` : 'No task is'} being built.`);
  if (!isOpen(run)) return refuseAsNotOpen(run);
  const missing = missingApprovals(run, task);
  if (!missing.length) return refuseIfUndecided(run, task) ?? { run, task };
  const reason = `${task.id} cannot pass until a person approves ${missing.join(', ')} as it is now.`;
  return refuse('approval_required', reason, { task_id: task.id, missing_approvals: missing });
}
