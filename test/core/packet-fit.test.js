import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { fitPassages } from '../../src/core/packet/fit.ts';

describe('fitting a packet', () => {
  it('never exceeds its budget, and lets no text out of its quotation', () => {
    const text = fc.array(fc.constantFrom('word ', '\n', '\n## Ours\n', '```', '😀', 'x'.repeat(300)), {
      minLength: 1,
      maxLength: 60,
    });
    const items = fc.array(
      text.map((parts) => parts.join('')),
      { maxLength: 20 },
    );
    const passage = fc.record({
      heading: fc.constant('H'),
      items,
      weight: fc.integer({ min: 1, max: 10 }),
      source: fc.constant('f'),
    });
    const property = fc.property(
      fc.array(passage, { maxLength: 8 }),
      fc.integer({ min: 0, max: 6000 }),
      (passages, budget) => {
        const fitted = fitPassages(passages, budget).join('\n\n');
        assert.ok(fitted.replace(/\n{3,}/g, '\n\n').trim().length <= budget);
        for (const line of fitted.split('\n')) assert.match(line, /^(?:$|>|## H$|Cut short)/);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it('keeps a short passage whole beside a long one, and says where the rest is', () => {
    const [short, long] = fitPassages(
      [
        { heading: 'Short', items: ['All of this'], weight: 1 },
        { heading: 'Long', items: ['x'.repeat(5000)], weight: 9, source: 'long.md' },
      ],
      500,
    );
    assert.equal(short, '## Short\n\n> All of this');
    assert.match(long, /x{380,}…\n\nCut short. Read the rest in long.md.$/);
  });
});
