import type { Goal } from './goal.schema.ts';

/** No setting, flag or new goal takes a run past this many iterations. */
export const HARD_CAP = 20;

export interface Bounds {
  maxIterations: number;
  maxStepsPerIteration: number;
}

export function resolveBounds(asked: Partial<Bounds>, configured: Bounds): Bounds {
  return {
    maxIterations: Math.min(HARD_CAP, asked.maxIterations ?? configured.maxIterations),
    maxStepsPerIteration: asked.maxStepsPerIteration ?? configured.maxStepsPerIteration,
  };
}

export function lowerOf(one: Bounds, other: Bounds): Bounds {
  return {
    maxIterations: Math.min(one.maxIterations, other.maxIterations),
    maxStepsPerIteration: Math.min(one.maxStepsPerIteration, other.maxStepsPerIteration),
  };
}

/** Whether work that misses `before` could meet `after`. */
export function loosens(before: Goal, after: Goal): boolean {
  if (!before.criteria.length) return false;
  const bar = ({ min_score = 100 }: Goal) => min_score;
  const kept = new Set(after.criteria.map((criterion) => JSON.stringify(criterion)));
  // Below 100, easy criteria would make up for one that fails.
  const dilutes = bar(after) < 100 && after.criteria.length > before.criteria.length;
  return dilutes || bar(after) < bar(before) || before.criteria.some((each) => !kept.has(JSON.stringify(each)));
}
