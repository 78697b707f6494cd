import type { ApprovalRecord } from '../core/formats/approvals.schema.ts';
import { taskFile } from '../core/formats/layout.ts';
import type { Task } from '../core/formats/run.schema.ts';
import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import { decideClaim } from '../core/run/claim.ts';
import { attemptsOf, isOpen, refuseAsNotOpen } from '../core/run/run.ts';
import { metersAt } from '../core/run/spending.ts';
import { gatherAdvice, type Advice } from './advice.ts';
import {
  blockOnAttempts,
  holdForApprovals,
  holdForBudget,
  holdForDecisions,
  reportAuditFindings,
} from './claim-holds.ts';
import { ownTurn } from './pace.ts';
import { issuePacket } from './packet.ts';
import type { Ports } from './ports.ts';
import { changeRun } from './state/change.ts';
import { viewProject } from './state/project.ts';
import type { RunDraft } from './state/run-draft.ts';
import { pruneSnapshots } from './work/prune.ts';
import { observeStart, recordStart } from './work/start.ts';

export interface Claim {
  runId: string;
  task: Task;
  packet: string;
}

interface ClaimInput {
  runId?: string;
  /** One of `readyTasks`, to work beside a task that is already claimed. */
  taskId?: string;
  /** Who builds. */
  agent: string;
  /** The model that is to take over from the second attempt on. */
  escalatedModel?: string;
  signal?: AbortSignal;
  onProgress?: (activity: string) => void;
}

/** Starts an attempt at the next task, if every gate is open. A task that is already claimed is handed out again. */
export async function claimNext(ports: Ports, input: ClaimInput): Promise<Claim | Refusal> {
  const expected = await viewProject(
    ports,
    input.runId,
    ({ run }) => run && { run, claim: decideClaim(run, input.taskId) },
  );
  const isGranted = expected?.claim.outcome === 'granted';
  const task =
    expected && (expected.claim.outcome === 'granted' || expected.claim.outcome === 'already-claimed')
      ? expected.claim.task
      : undefined;
  if (isGranted) await pruneSnapshots(ports);
  // The advice is gathered, and the approvals are audited, while git and the tests run.
  const [start, advice] = await Promise.all([
    isGranted && task ? observeStart(ports, expected.run, task, input) : undefined,
    expected && task && ownTurn().then(() => gatherAdvice(ports, expected.run, task)),
    ownTurn().then(() => expected?.run.ledger.audit()),
  ]);
  if (isRefusal(start)) return start;

  const outcome = await changeRun(ports, input.runId, (draft, change) => {
    if (!isOpen(draft.run)) return refuseAsNotOpen(draft.run);
    reportAuditFindings(draft);
    const claim = decideClaim(draft.run, input.taskId);
    const handOut = (task: Task, gathered: Advice): Claim => ({
      runId: draft.run.id,
      task,
      packet: issuePacket(ports, draft, task, input.agent, gathered),
    });
    switch (claim.outcome) {
      case 'nothing-to-claim':
        return refuse(
          'nothing_to_claim',
          draft.run.plan ? 'No task is ready to be built.' : 'The run has no plan yet.',
        );
      case 'needs-override':
        return blockOnAttempts(draft, claim.task);
      case 'needs-approvals':
        return holdForApprovals(draft, claim.task, claim.missing);
      case 'needs-decisions':
        return holdForDecisions(draft, claim.task, claim.decisions);
      case 'over-budget':
        return holdForBudget(draft, claim.task, claim.overspend);
      case 'already-claimed':
        return advice?.taskId === claim.task.id ? handOut(claim.task, advice) : undefined;
      case 'granted': {
        if (start?.taskId !== claim.task.id || !advice) return undefined;
        if (claim.override) spendOverride(draft, claim.task, claim.override);
        recordStart(change, draft, claim.task, start);
        return handOut(startAttempt(draft, claim.task, input, ports.newId()), advice);
      }
    }
  });
  // A gate opened between the two looks, so there is no snapshot yet.
  return outcome ?? claimNext(ports, input);
}

function spendOverride(draft: RunDraft, task: Task, { artifact }: ApprovalRecord): void {
  draft.recordApproval({ artifact, status: 'CONSUMED', approver: 'rstack-harness' });
  draft.event('guardrail_overridden', { task_id: task.id, artifact });
}

function startAttempt(draft: RunDraft, task: Task, { agent, escalatedModel }: ClaimInput, nonce: string): Task {
  const attempt = attemptsOf(draft.run, task) + (task.resumes ? 0 : 1);
  draft.event(task.resumes ? 'task_resumed' : 'task_started', { task_id: task.id, agent, attempt });
  if (escalatedModel && attempt > 1)
    draft.event('model_escalated', { task_id: task.id, attempt, model: escalatedModel });
  for (const meter of metersAt(draft.run, draft.run.settings.budget.warn_at_percent))
    draft.event('budget_warning', meter);
  draft.tx.state.remove(taskFile(draft.run.id, task.id, 'builder.json'));
  return draft.updateTask(task, {
    status: 'IN_PROGRESS',
    agent,
    attempts: attempt,
    began_at: task.began_at ?? draft.now,
    resumes: undefined,
    _claim: { nonce, attempt, run_id: draft.run.id, claimed_at: draft.now },
  });
}
