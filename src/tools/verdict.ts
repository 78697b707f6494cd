import type { ValidatorContract } from '../core/formats/contracts.schema.ts';
import { taskFile } from '../core/formats/layout.ts';
import { toJson } from '../core/formats/reading.ts';
import type { Refusal } from '../core/refusal.ts';
import type { Ports } from '../harness/ports.ts';
import { changeRun } from '../harness/state/change.ts';
import type { ReviewReport } from './orchestration.schema.ts';
import type { ReviewPacket } from './review-packet.ts';

/** What is wrong with a report that its schema lets through. */
export function faultInReport({ status, defects = [] }: ReviewReport): string | undefined {
  if ((status === 'FAIL') === defects.length > 0) return undefined;
  return 'a FAIL needs at least one defect, and a PASS can have none. Lesser remarks go in the summary.';
}

/** Saves a reviewer's report as its verdict on the work that the packet showed. */
export function saveVerdict(
  ports: Ports,
  { runId, taskId, type, file, attempt, tree }: ReviewPacket,
  { status, summary, defects = [] }: ReviewReport,
  reviewer: Pick<ValidatorContract, 'validator' | 'harness' | 'model' | 'relayed'>,
): Promise<ValidatorContract | Refusal> {
  const finding = { name: `${type}_review`, status, basis: 'claimed' } as const;
  const issues = defects.map(({ problem, ...place }) => ({ ...finding, evidence: problem, ...place }));
  const verdict: ValidatorContract = {
    task_id: taskId,
    ...reviewer,
    validator_type: type,
    status,
    checks: [{ ...finding, evidence: summary }, ...issues],
    issues,
    retry_recommendation: status === 'PASS' ? 'none' : 'retry_builder',
    attempt,
    tree,
  };
  return changeRun(ports, runId, ({ tx }) => {
    tx.state.write(taskFile(runId, taskId, file), toJson(verdict));
    return verdict;
  });
}
