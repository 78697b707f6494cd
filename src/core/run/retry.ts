import type { AttemptBudget } from './run.ts';
import type { TaskStatus } from './vocabulary.ts';

interface RetryDecision {
  action: 'complete' | 'retry' | 'exhausted' | 'human_context' | 'block';
  nextStatus: TaskStatus;
  /** The event that goes with `retry_decision`. */
  event?: string;
}

/** The retry table: the only place that decides where a task goes after validation. */
export function decideRetry(
  verdict: { status: 'PASS' | 'FAIL'; retry_recommendation?: string },
  { used, limit }: Pick<AttemptBudget, 'used' | 'limit'>,
): RetryDecision {
  if (verdict.retry_recommendation === 'ask_user') {
    return { action: 'human_context', nextStatus: 'NEEDS_CONTEXT', event: 'task_human_context_required' };
  }
  if (verdict.retry_recommendation === 'block') {
    return { action: 'block', nextStatus: 'BLOCKED', event: 'task_blocked_by_validator' };
  }
  if (verdict.status === 'PASS' && verdict.retry_recommendation !== 'retry_builder') {
    return { action: 'complete', nextStatus: 'PASS' };
  }
  return used < limit
    ? { action: 'retry', nextStatus: 'FAIL', event: 'task_retry_scheduled' }
    : { action: 'exhausted', nextStatus: 'BLOCKED', event: 'task_retry_exhausted' };
}
