import { overrideName, PLAN_GATE, stageApprovalName } from '../approvals/names.ts';
import { standingOfFile, type Standing } from '../approvals/standing.ts';
import type { ApprovalRecord } from '../formats/approvals.schema.ts';
import type { Task } from '../formats/run.schema.ts';
import { attemptBudget, stagesOf, type Run } from './run.ts';

export function gateStanding(run: Run, artifact: string): Standing {
  return standingOfFile(run.ledger, artifact, run.digestOf(artifact));
}

/** The approvals that a task still lacks. Express mode drops the lane's gates, never the policy's. */
export function missingApprovals(run: Run, task: Task): string[] {
  const { policy } = run.settings;
  const stages = stagesOf(task);
  const skipsLaneGates = run.manifest.mode === 'express' && !policy.enforce_in_express;
  const required = [
    ...(skipsLaneGates ? [] : (task.gates ?? [PLAN_GATE])),
    ...(policy.required_approvals?.[task.id] ?? []),
    ...stages.flatMap((stage) => policy.required_stage_approvals?.[stage] ?? []),
    ...(policy.approvals?.every_stage ? (stages.length ? stages : [task.id]).map(stageApprovalName) : []),
  ];
  return [...new Set(required)].filter((artifact) => gateStanding(run, artifact).state !== 'approved');
}

/** A task needs a person's override once its attempts are spent, or once a validator has blocked it. */
export function needsOverride(run: Run, task: Task): boolean {
  const { used, limit } = attemptBudget(run, task);
  return used >= limit || task.status === 'BLOCKED';
}

export function unspentOverride(run: Run, task: Task): ApprovalRecord | undefined {
  const record = run.ledger.latest.get(overrideName(task.id));
  return record?.status === 'APPROVED' && !task.spent_overrides?.includes(record.id) ? record : undefined;
}
