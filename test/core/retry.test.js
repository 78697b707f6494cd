import assert from 'node:assert/strict';
import { decideRetry } from '../../src/core/run/retry.ts';

describe('the retry table', () => {
  const rows = [
    ['PASS', 'none', 2, 'complete', 'PASS', undefined],
    ['FAIL', 'retry_builder', 1, 'retry', 'FAIL', 'task_retry_scheduled'],
    ['FAIL', 'retry_builder', 2, 'exhausted', 'BLOCKED', 'task_retry_exhausted'],
    ['FAIL', 'ask_user', 2, 'human_context', 'NEEDS_CONTEXT', 'task_human_context_required'],
    ['FAIL', 'block', 1, 'block', 'BLOCKED', 'task_blocked_by_validator'],
    ['FAIL', 'none', 1, 'retry', 'FAIL', 'task_retry_scheduled'],
    ['FAIL', 'unheard-of', 2, 'exhausted', 'BLOCKED', 'task_retry_exhausted'],
    ['PASS', undefined, 1, 'complete', 'PASS', undefined],
  ];
  for (const [status, retry_recommendation, used, ...expected] of rows) {
    it(`${status} with ${retry_recommendation} after ${used} of 2 attempts: ${expected[0]}`, () => {
      const { action, nextStatus, event } = decideRetry({ status, retry_recommendation }, { used, limit: 2 });
      assert.deepEqual([action, nextStatus, event], expected);
    });
  }
});
