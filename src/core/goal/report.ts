import { clip, oneLine } from '../text.ts';
import type { Evaluation } from './decide.ts';

export type StopReason =
  | 'complete'
  | 'max_iterations'
  | 'no_progress'
  | 'budget_exhausted'
  | 'pending_approval'
  | 'ask_user'
  | 'blocked'
  | 'blocked_retry_policy'
  | 'missing_contract'
  | 'cancelled'
  | 'dry_run';

export interface Stop {
  stoppedOn: StopReason;
  reason: string;
  /** The request that a person must answer before the loop can go on. */
  artifact?: string;
  evaluation?: Evaluation;
}

export interface LoopResult extends Stop {
  runId: string;
  iteration: number;
}

export function describeLoop({ stoppedOn, reason, iteration, evaluation }: LoopResult): string {
  const criteria = (evaluation?.criteria ?? []).map(
    ({ status, id, basis, evidence }) => `  ${status.padEnd(7)} ${id} (${basis}): ${clip(oneLine(evidence), 300)}`,
  );
  const score = criteria.length ? ` Score: ${evaluation?.score ?? 0}.` : '';
  return [`Iteration ${iteration}: ${stoppedOn}.${score}`, ...criteria, reason].join('\n');
}
