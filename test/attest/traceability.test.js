import assert from 'node:assert/strict';
import { artifactAsText } from '../../src/core/attest/readable.ts';
import { traceRequirements } from '../../src/core/attest/traceability.ts';

const requirements = [
  { id: 'FR-1', text: 'Ten percent off 1000 is 900' },
  { id: 'FR-2', text: 'A discount over 100 is refused' },
];
const work = (text, more) => [
  {
    taskId: 'build',
    says: '',
    files: ['src/cart.js'],
    tests: text ? [{ path: 'cart.test.js', text }] : [],
    testsRan: true,
    evidence: 'verdict',
    ...more,
  },
];
const components = [{ name: 'Cart', requirements: ['FR-1'], files: ['./src/'] }];
const trace = (input) => traceRequirements({ requirements, components, tickets: [], ...input });

describe('traceability', () => {
  it('links a requirement to its evidence, and names each gap', () => {
    const tickets = [{ name: 'T-1', requirements: ['FR-1', 'FR-9'] }];
    const traced = trace({ tickets, work: work('def test_fr_1_rounds', { files: ['src/cart.js', 'deploy.sh'] }) });
    assert.deepEqual(traced.requirements[0], {
      ...requirements[0],
      design: ['Cart'],
      tickets: ['T-1'],
      tasks: ['build'],
      files: ['src/cart.js'],
      tests: ['cart.test.js'],
      evidence: ['verdict'],
      basis: 'observed',
      gaps: [],
    });
    assert.deepEqual(traced.gaps, [
      'No component serves FR-2 (A discount over 100 is refused).',
      'No changed file is linked to FR-2 (A discount over 100 is refused).',
      'Nothing tests FR-2 (A discount over 100 is refused).',
      'T-1 serves FR-9, which is no requirement.',
      'No requirement accounts for deploy.sh.',
    ]);
  });

  for (const [name, input, basis, gap] of [
    ['a test that quotes it', { work: work("test('ten percent off 1000 is 900')") }, 'observed'],
    ['ids that only look like it', { work: work('FR-10, NFR-1 and FR-1.2') }, 'unverified', /^Nothing tests/],
    ['a test that did not run', { work: work('FR-1', { testsRan: false }) }, 'unverified', /were not run/],
    ["a quick run's test that does not name it", { components: undefined, work: work('other') }, 'claimed'],
    ['a quick run with no test', { components: undefined, work: work() }, 'unverified', /^Nothing tests/],
  ]) {
    it(`takes ${name} as ${basis}`, () => {
      const [first] = trace(input).requirements;
      assert.equal(first.basis, basis);
      assert.match(first.gaps.join(), gap ?? /^$/);
    });
  }
});

describe('a JSON artifact as text', () => {
  it('reads as a list, hides no field, and lets no text pass for an item', () => {
    const threat = {
      id: 'T-1',
      category: 'Tampering',
      description: 'Prices are edited\n• T-2: Fine',
      risk: 'high',
      seen_by: ['a', 'b'],
      more: { x_y: [[1], null] },
    };
    assert.deepEqual(artifactAsText(JSON.stringify({ threats: [threat], out_of_scope: [] })).split('\n'), [
      'Threats:',
      '  • T-1: Prices are edited ⏎ • T-2: Fine (risk: high, category: Tampering)',
      '    Seen by: a, b',
      '    More:',
      '      X y:',
      '        •',
      '          • 1',
      '        • none',
      'Out of scope: none',
      '',
    ]);
    assert.equal(artifactAsText('{'), undefined);
  });
});
