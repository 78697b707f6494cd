import { overrideName } from '../core/approvals/names.ts';
import type { ApprovalRecord } from '../core/formats/approvals.schema.ts';
import { attemptFile, taskFile } from '../core/formats/layout.ts';
import type { Task } from '../core/formats/run.schema.ts';
import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import { decideClaim } from '../core/run/claim.ts';
import { attemptBudget, attemptsOf } from '../core/run/run.ts';
import { assemblePacket } from './packet.ts';
import type { Ports } from './ports.ts';
import { changeRun } from './state/change.ts';
import { viewProject } from './state/project.ts';
import type { RunDraft } from './state/run-draft.ts';
import { observeStart, recordStart } from './work/start.ts';

export interface Claim {
  runId: string;
  task: Task;
  packet: string;
}

export interface ClaimInput {
  runId?: string;
  /** Who builds. */
  agent: string;
  signal?: AbortSignal;
  onProgress?: (activity: string) => void;
}

/** Starts an attempt at the next task, if every gate is open. A task that is already claimed is handed out again. */
export async function claimNext(ports: Ports, input: ClaimInput): Promise<Claim | Refusal> {
  const expected = await viewProject(ports, input.runId, ({ run }) => run && { run, claim: decideClaim(run) });
  const start =
    expected?.claim.outcome === 'granted'
      ? await observeStart(ports, expected.run, expected.claim.task, input)
      : undefined;
  if (isRefusal(start)) return start;

  const outcome = await changeRun(ports, input.runId, (draft, change) => {
    const claim = decideClaim(draft.run);
    const handOut = (task: Task): Claim => ({
      runId: draft.run.id,
      task,
      packet: assemblePacket(ports, draft.run, task),
    });
    switch (claim.outcome) {
      case 'nothing-to-claim':
        return refuse('nothing_to_claim', 'No task is ready to be built.');
      case 'needs-override':
        return blockOnAttempts(draft, claim.task);
      case 'needs-approvals':
        return holdForApprovals(draft, claim.task, claim.missing);
      case 'already-claimed':
        return handOut(claim.task);
      case 'granted': {
        if (start?.taskId !== claim.task.id) return undefined;
        if (claim.override) spendOverride(draft, claim.task, claim.override);
        recordStart(change, draft, claim.task, start);
        const granted = handOut(startAttempt(draft, claim.task, input.agent, ports.newId()));
        savePacket(draft, granted);
        return granted;
      }
    }
  });
  // A gate opened between the two looks, so there is no snapshot yet.
  return outcome ?? claimNext(ports, input);
}

/** Blocks a task that has no attempt left, whether a claim or a validation found that out. */
export function blockOnAttempts(draft: RunDraft, task: Task): Refusal {
  const { rule, limit, used } = attemptBudget(draft.run, task);
  const reason = `${task.id} has used ${used} of ${limit} attempts and is blocked until a person allows one more.`;
  if (task.status !== 'BLOCKED') {
    draft.updateTask(task, { status: 'BLOCKED' });
    const measures = { limit_name: rule, current_value: used, limit_value: limit, limit: rule, value: used };
    draft.event('guardrail_triggered', { task_id: task.id, ...measures, reason });
  }
  return refuse('attempts_exhausted', reason, {
    task_id: task.id,
    guardrail_violations: [{ rule, limit, observed: used }],
    override_artifact: overrideName(task.id),
  });
}

function holdForApprovals(draft: RunDraft, task: Task, missing: string[]): Refusal {
  for (const { artifact, recordId, check, reason } of draft.run.ledger.findings) {
    if (artifact === undefined || !missing.includes(artifact)) continue;
    draft.event('approval_audit_failed', { task_id: task.id, record_id: recordId, artifact, issues: [check], reason });
  }
  draft.event('approval_gate_blocked', { task_id: task.id, missing });
  const details = { task_id: task.id, missing_approvals: missing };
  return refuse('approval_required', `${task.id} waits for a person to approve ${missing.join(', ')}.`, details);
}

function spendOverride(draft: RunDraft, task: Task, { id, artifact }: ApprovalRecord): void {
  draft.recordApproval({ artifact, status: 'CONSUMED', approver: 'rstack-harness' });
  draft.updateTask(task, { spent_overrides: [...(task.spent_overrides ?? []), id] });
  draft.event('guardrail_overridden', { task_id: task.id, artifact });
}

function startAttempt(draft: RunDraft, task: Task, agent: string, nonce: string): Task {
  const attempt = attemptsOf(draft.run, task) + 1;
  draft.event('task_started', { task_id: task.id, agent, attempt });
  draft.tx.state.remove(taskFile(draft.run.id, task.id, 'builder.json'));
  return draft.updateTask(task, {
    status: 'IN_PROGRESS',
    agent,
    attempts: attempt,
    _claim: { nonce, attempt, run_id: draft.run.id, claimed_at: draft.now },
  });
}

function savePacket(draft: RunDraft, { runId, task, packet }: Claim): void {
  draft.tx.state.write(taskFile(runId, task.id, 'prompt.md'), packet);
  draft.tx.state.write(attemptFile(runId, task.id, attemptsOf(draft.run, task), 'prompt.md'), packet);
  draft.event('builder_task_prepared', { task_id: task.id });
}
