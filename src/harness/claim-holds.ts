// What a claim records and answers when a gate is shut.
import { overrideName } from '../core/approvals/names.ts';
import type { Decision } from '../core/formats/decisions.schema.ts';
import type { Task } from '../core/formats/run.schema.ts';
import { refuse, type Refusal } from '../core/refusal.ts';
import { attemptBudget } from '../core/run/run.ts';
import type { Overspend } from '../core/run/spending.ts';
import type { RunDraft } from './state/run-draft.ts';
import { findingKey } from './state/run-log.ts';

/** Each rejected record is reported once. */
export function reportAuditFindings(draft: RunDraft): void {
  for (const { artifact, recordId, check, reason } of draft.run.ledger.findings) {
    if (draft.run.log.reported[findingKey(recordId, check)]) continue;
    draft.event('approval_audit_failed', { record_id: recordId, artifact, issues: [check], reason });
  }
}

/** Blocks a task that has no attempt left, whether a claim or a validation found that out. */
export function blockOnAttempts(draft: RunDraft, task: Task): Refusal {
  const { rule, limit, used } = attemptBudget(draft.run, task);
  const reason = `${task.id} has used ${used} of ${limit} attempts and is blocked until a person allows one more.`;
  if (task.status !== 'BLOCKED') {
    draft.updateTask(task, { status: 'BLOCKED' });
    guardrailEvent(draft, task, { name: rule, limit, value: used, reason });
  }
  return refuse('attempts_exhausted', reason, {
    task_id: task.id,
    guardrail_violations: [{ rule, limit, observed: used }],
    override_artifact: overrideName(task.id),
  });
}

interface GuardrailHit {
  name: string;
  limit: number;
  value: number;
  reason: string;
}

export function guardrailEvent(draft: RunDraft, task: Task, hit: GuardrailHit): void {
  draft.event('guardrail_triggered', guardrailFields(task.id, hit));
}

export function guardrailFields(taskId: string, { name, limit, value, reason }: GuardrailHit): object {
  return { task_id: taskId, limit_name: name, current_value: value, limit_value: limit, limit: name, value, reason };
}

export function holdForApprovals(draft: RunDraft, { id }: Task, missing: string[]): Refusal {
  draft.event('approval_gate_blocked', { task_id: id, missing });
  return refuse('approval_required', `${id} waits for a person to approve ${missing.join(', ')}.`, {
    task_id: id,
    missing_approvals: missing,
  });
}

export function holdForDecisions(draft: RunDraft, { id }: Task, decisions: Decision[]): Refusal {
  const readiness = { status: 'FAIL', pending_required: decisions.map(({ decision_id }) => decision_id) };
  draft.event('dor_gate_blocked', { task_id: id, ...readiness });
  return refuse('not_ready', `${id} waits for a person to decide ${readiness.pending_required.join(', ')}.`, {
    task_id: id,
    readiness,
  });
}

export function holdForBudget(draft: RunDraft, { id }: Task, { artifact, reason }: Overspend): Refusal {
  draft.event('budget_exhausted', { task_id: id, reason });
  return refuse('over_budget', reason, { task_id: id, missing_approvals: [artifact] });
}
