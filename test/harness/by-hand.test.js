import assert from 'node:assert/strict';
import { contractByHand } from '../../src/harness/by-hand.ts';
import { validateTask } from '../../src/harness/validation/validate.ts';
import { WORKING_DISCOUNT } from '../support/cart.js';
import { TestProject } from '../support/project.js';

describe('a person who builds', () => {
  it('passes with no warning for work done before the claim', async () => {
    const project = await new TestProject().approved();
    project.write(WORKING_DISCOUNT);
    await project.tool('sdlc_build_next');
    const { verdict } = await validateTask(project.ports, { contract: contractByHand('Added the discount.') });
    assert.deepEqual(
      [verdict.diff.files, verdict.checks.filter(({ status }) => status !== 'PASS')],
      [Object.keys(WORKING_DISCOUNT).length, []],
    );
  });
});
