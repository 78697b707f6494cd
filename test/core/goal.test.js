import assert from 'node:assert/strict';
import { loosens, resolveBounds } from '../../src/core/goal/bounds.ts';
import { compareMetric, goalFaults } from '../../src/core/goal/criteria.ts';
import { weigh } from '../../src/core/goal/decide.ts';
import { judgeByOpinion, judgeFeedback } from '../../src/core/goal/judgements.ts';
import { resolveSettings } from '../../src/core/run/settings.ts';

describe('goal rules', () => {
  it('defaults to 3 iterations of 10 steps, and never allows over 20', () => {
    assert.deepEqual(resolveBounds({}, resolveSettings().config.loop), { maxIterations: 3, maxStepsPerIteration: 10 });
    assert.equal(resolveBounds({}, { maxIterations: 99 }).maxIterations, 20);
    assert.equal(resolveBounds({ maxIterations: 99 }, { maxIterations: 2 }).maxIterations, 20);
  });

  it('knows a goal that asks for less', () => {
    const [a, b] = ['a', 'b'].map((id) => ({ id, kind: 'file_exists', path: id }));
    const goal = (min_score, ...criteria) => ({ min_score, criteria });
    for (const [before, after, expected] of [
      [goal(100), goal(10, a), false],
      [goal(undefined, a), goal(100, b, a), false],
      [goal(50, a, b), goal(60, a, b), false],
      [goal(100, a, b), goal(100, a), true],
      [goal(100, a), goal(100, { ...a, path: 'b' }), true],
      [goal(undefined, a), goal(99, a), true],
      [goal(50, a), goal(50, a, b), true],
    ]) {
      assert.equal(loosens(before, after), expected, JSON.stringify([before, after]));
    }
  });

  it('names what a criterion lacks', () => {
    const criteria = [
      { id: 'a', kind: 'metric_threshold', metric: 'x' },
      { id: 'a', kind: 'judge', question: 'Good?' },
    ];
    assert.deepEqual(goalFaults({ criteria }), ['a needs value', 'the id a is used twice']);
  });

  for (const [operator, statuses] of Object.entries({
    '>=': 'FPP',
    '>': 'FFP',
    '<=': 'PPF',
    '<': 'PFF',
    '==': 'FPF',
    '!=': 'PFP',
  })) {
    it(`compares with ${operator}`, () => {
      const compare = (b) => compareMetric({ id: 'm', metric: 'a.b', operator, value: 5 }, { a: { b } }).status[0];
      assert.equal([4, 5, 6, '5', undefined].map(compare).join(''), `${statuses}FF`);
    });
  }

  const result = (status, more) => ({ id: status, status, rerun: [], ...more });
  for (const [expected, min_score, criteria] of [
    ['PASS', 100, []],
    ['PASS', 50, [result('PASS'), result('FAIL')]],
    ['RETRY', 100, [result('PASS'), result('FAIL')]],
    ['RETRY', 0, [result('FAIL', { id: 'harness.no_critical_feedback_issues' })]],
    ['RETRY', 100, [result('PENDING'), result('FAIL', { rerun: ['07-code'] })]],
    ['ASK_USER', 100, [result('PENDING'), result('PASS')]],
    ['BLOCK', 0, [result('FAIL', { blocks: true })]],
  ]) {
    it(`weighs [${criteria.map(({ id }) => id)}] at ${min_score} as ${expected}`, () => {
      assert.equal(weigh({ min_score }, criteria).status, expected);
    });
  }

  const stage11 = (opinion) => ({ feedback: { goal_evaluation: { criteria: [{ criterion_id: 'j', ...opinion }] } } });
  for (const [name, opinions, expected] of [
    ['a verdict', { verdicts: { criterion_id: 'j', verdict: 'PASS' } }, 'PASS'],
    [
      'a verdict from an earlier iteration',
      { iteration: 2, verdicts: [{ criterion_id: 'j', verdict: 'PASS', iteration: 1 }] },
      undefined,
    ],
    ['stage 11 with evidence', stage11({ result: 'met', evidence: ['real'] }), 'PASS'],
    ['stage 11 with invented evidence', stage11({ result: 'met', evidence: ['real', 'invented'] }), undefined],
    ['stage 11 with no evidence', stage11({ result: 'met' }), undefined],
    ['stage 11 saying no', stage11({ result: 'not_met' }), 'FAIL'],
  ]) {
    it(`judges by ${name}: ${expected}`, () => {
      const judged = judgeByOpinion({ id: 'j' }, { iteration: 1, exists: (path) => path === 'real', ...opinions });
      assert.equal(judged?.status, expected);
    });
  }

  it('fails on a critical feedback issue, whatever the summary counts', () => {
    const { status, rerun } = judgeFeedback({ summary: { critical_count: 0 }, issues: [{ severity: 'Critical' }] });
    assert.deepEqual([status, rerun], ['FAIL', ['07-code']]);
  });
});
