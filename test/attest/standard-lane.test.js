import assert from 'node:assert/strict';
import { issueReceipt } from '../../src/harness/attest/receipt.ts';
import { readReview } from '../../src/harness/review/review.ts';
import { WORKING_DISCOUNT } from '../support/cart.js';
import { ARTIFACTS, buildNext, follow, plan, waitsFor } from '../support/lanes.js';
import { TestProject } from '../support/project.js';
import { CART, findingsOf, QUICK_TESTS } from './support.js';

describe('attestations over several tasks', () => {
  it('take later tasks and approvals as records, and trace each requirement', async () => {
    const project = await plan(new TestProject({ files: QUICK_TESTS }), 'standard');
    await follow(project, waitsFor('requirements.json'));
    const path = project.runPath('artifacts/stages/02-requirements/requirements.json');
    const added = { id: 'FR-2', description: 'A discount over 100 is refused' };
    project.write({ [path]: { functional: [...ARTIFACTS['02-requirements'].functional, added] } });
    assert.deepEqual(await findingsOf(project), [`stale ${path}`]);
    assert.match(
      (await readReview(project.ports)).detail.sections[0].body,
      /^\+ +• FR-2: A discount over 100 is refused$/m,
    );
    await project.approve('requirements.json');
    assert.deepEqual(await findingsOf(project), []);

    await follow(project, ({ next }) => next.taskId === '005-testing');
    await buildNext(project, { [CART]: `// Whole cents.\n${WORKING_DISCOUNT[CART]}` });
    await follow(project);
    assert.deepEqual(await findingsOf(project), []);
    const { groups, tone } = await readReview(project.ports);
    const states = groups.flatMap(({ files }) => files.filter((file) => file.path === CART).map(({ state }) => state));
    assert.deepEqual([tone, states], ['good', ['superseded', 'attested']]);

    const [tested, untested] = project.runJson('traceability.json').requirements;
    assert.deepEqual(
      [tested.design, tested.tasks, tested.files, tested.tests, tested.gaps],
      [['cart'], ['004-implementation', '005-testing'], [CART], ['test/discount.test.js'], []],
    );
    assert.ok(tested.evidence.length > 0 && tested.evidence.every(project.has));
    const { receipt } = await issueReceipt(project.ports);
    assert.deepEqual(receipt.gaps, untested.gaps);
    assert.match(receipt.gaps.join(), /Nothing tests FR-2/);
    assert.deepEqual(
      receipt.approvals.map(({ artifact }) => artifact),
      ['plan.md', 'requirements.json', 'architecture.md', 'release-readiness.json'],
    );
  });
});
