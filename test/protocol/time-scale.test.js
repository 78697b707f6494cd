import assert from 'node:assert/strict';
import { timeScale } from '../../src/protocol/time-scale.ts';

describe("the timeline's scale", () => {
  it('folds a long pause, and keeps the work to scale', () => {
    const work = [
      { start: 0, end: 100 },
      { start: 90_000, end: 90_300 },
    ];
    const { placeOf, timeAt, folds } = timeScale({ start: 0, end: 90_300 }, work);
    assert.deepEqual(folds, [{ start: 100, end: 90_000 }]);
    assert.deepEqual(
      [0, 100, 90_000, 90_300].map((time) => Math.round(placeOf(time) * 460)),
      [0, 100, 160, 460],
    );
    assert.equal(Math.round(timeAt(placeOf(90_150))), 90_150);
  });

  it('is plain with no work, and finite with no time', () => {
    assert.equal(timeScale({ start: 0, end: 200 }, []).placeOf(50), 0.25);
    const instant = timeScale({ start: 7, end: 7 }, [{ start: 7, end: 7 }]);
    assert.deepEqual([instant.placeOf(7), instant.timeAt(1)], [0, 7]);
  });
});
