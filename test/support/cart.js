/** Changes to resources/sample-project, for the goal below. */
export const GOAL = 'add a percentage discount to the cart';

const cart = (discounted) => `export function total(items, percentOff = 0) {
  const sum = items.reduce((sum, { price, quantity }) => sum + price * quantity, 0);
  return ${discounted};
}
`;

export const WRONG = 'sum - percentOff';
export const RIGHT = 'Math.round(sum * (1 - percentOff / 100))';

const discountTest = `import assert from 'node:assert/strict';
import test from 'node:test';
import { total } from '../src/cart.js';

test('ten percent off 1000 is 900', () => {
  assert.equal(total([{ price: 1000, quantity: 1 }], 10), 900);
});
`;

export const BROKEN_DISCOUNT = { 'src/cart.js': cart(WRONG), 'test/discount.test.js': discountTest };
export const WORKING_DISCOUNT = { 'src/cart.js': cart(RIGHT), 'test/discount.test.js': discountTest };

export const PLAN = {
  approach: 'Give total() in src/cart.js an optional percentage, and round to whole cents.',
  steps: ['Add percentOff to total()', 'Test it in test/discount.test.js'],
  acceptance_criteria: ['Ten percent off 1000 is 900', 'Totals without a discount do not change'],
};

/** A complete contract for the quick lane's task, in which the builder says that all is well. */
export function contract(overrides = {}) {
  const work = { work_done: 'Added a percentage discount.', evidence: ['src/cart.js'] };
  return {
    status: 'PASS',
    summary: 'Added the discount. All tests are passing.',
    files_modified: Object.keys(WORKING_DISCOUNT),
    tests_run: ['npm test (all passing)'],
    memory_summary: work,
    stage_summaries: ['07-code', '08-testing'].map((stage_id) => ({ stage_id, ...work })),
    ...overrides,
  };
}
