import assert from 'node:assert/strict';
import { addEvent, noActivity, usageOfTask } from '../../src/core/report/activity.ts';
import { describeEvent } from '../../src/core/report/describe-event.ts';
import { dollars, duration } from '../../src/core/report/figures.ts';

/** Each event is `[second, type, fields]`. */
function activityOf(...events) {
  const activity = noActivity();
  for (const [index, [second, type, fields]] of events.entries()) {
    addEvent(activity, { ts: new Date(second * 1000).toISOString(), type, ...fields }, index * 100);
  }
  return activity;
}

describe("a run's activity", () => {
  const a = { task_id: 'a' };

  it('gives each attempt its time, and tool calls to the attempt that was open', () => {
    const activity = activityOf(
      [1, 'tool_call'],
      [10, 'task_started', a],
      [11, 'tool_call'],
      [20, 'task_validated', { ...a, status: 'FAIL' }],
      [25, 'tool_call'],
      [30, 'task_started', a],
      [35, 'task_validated', { ...a, status: 'PASS' }],
      [40, 'task_resumed', a],
    );
    assert.deepEqual(
      activity.attempts.map(({ number, outcome }) => [number, outcome]),
      [
        [1, 'FAIL'],
        [2, 'PASS'],
        [2, undefined],
      ],
    );
    assert.equal(usageOfTask(activity, 'a').workMs, 15_000);
    assert.deepEqual([usageOfTask(activity, 'a').toolCalls, activity.total.toolCalls], [1, 3]);
  });

  it("counts a wait from the run's last step, and waits side by side once", () => {
    const { waits, waitedMs } = activityOf(
      [10, 'plan_created'],
      [12, 'tool_call', { tool: 'read' }],
      [15, 'approval_gate_blocked', { missing: ['plan.md', 'sign-off'] }],
      [20, 'approval_gate_blocked', { missing: ['plan.md', 'sign-off'] }],
      [40, 'approval_gate', { artifact: 'plan.md', status: 'APPROVED' }],
      [50, 'approval_gate', { artifact: 'sign-off', status: 'REJECTED' }],
    );
    assert.deepEqual(
      waits.map(({ start, end }) => [start, end]),
      [
        [10_000, 40_000],
        [10_000, 50_000],
      ],
    );
    assert.equal(waitedMs, 40_000);
  });

  it('is not misled by what another tool may write', () => {
    const activity = activityOf(
      [50, 'task_started', { task_id: '__proto__' }],
      [51, 'cost_recorded', { usd: '9', input_tokens: -5, output_tokens: null }],
      [52, 'cost_recorded', { usd: 0.5, source: 'builder_contract', ts: 'yesterday' }],
      [40, 'task_validated', { task_id: '__proto__', status: 'PASS' }],
    );
    const { usd, inputTokens, workMs, claimedCosts } = usageOfTask(activity, '__proto__');
    assert.deepEqual(
      { usd, inputTokens, workMs, claimedCosts },
      { usd: 0.5, inputTokens: 0, workMs: 0, claimedCosts: 1 },
    );
  });

  it('keeps its totals, and a bounded timeline, however long the run', () => {
    const attempt = (n) => [
      [n * 2 + 1, 'task_started', a],
      [n * 2 + 2, 'task_validated', a],
    ];
    const { attempts, total } = activityOf(...Array.from({ length: 1000 }, (_, n) => attempt(n)).flat());
    assert.deepEqual([attempts.length, attempts.at(-1).number, total.workMs], [300, 1000, 1_000_000]);
  });

  for (const [event, kind, text, trouble] of [
    [{ type: 'tool_call', tool: 'bash', input: { command: 'npm test' } }, 'tools', 'bash npm test', false],
    [{ type: 'tool_result', tool: 'bash', isError: true, summary: 'no' }, 'tools', 'bash failed: no', true],
    [{ type: 'approval_gate', artifact: 'plan.md', status: 'REJECTED' }, 'people', 'plan.md rejected', true],
    [
      { type: 'retry_decision', attempt: 1, max_attempts: 2, next_status: 'PASS', issues: [] },
      'checks',
      'attempt 1 of 2; now PASS',
      false,
    ],
    [{ type: 'destructive_action_blocked', category: 'delete' }, 'guard', 'category: delete', true],
    [{ type: 'constructor', n: 1 }, 'run', 'n: 1', false],
  ]) {
    it(`describes ${event.type}`, () => {
      const described = describeEvent(event);
      assert.deepEqual([described.kind, described.text, described.trouble], [kind, text, trouble]);
    });
  }

  it('writes figures as people read them', () => {
    assert.deepEqual([0, 999.6, 59_600, 3_605_000, 90_000_000].map(duration), ['0ms', '1s', '1m', '1h', '1d 1h']);
    assert.deepEqual([0, 0.001, 1500].map(dollars), ['$0.00', '<$0.01', '$1,500.00']);
  });
});
