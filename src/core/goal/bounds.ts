/** No setting, flag or new goal takes a run past this many iterations. */
export const HARD_CAP = 20;

export interface Bounds {
  maxIterations: number;
  maxStepsPerIteration: number;
}

export function resolveBounds(asked: Partial<Bounds>, configured: Partial<Bounds> = {}): Bounds {
  return {
    maxIterations: Math.min(HARD_CAP, asked.maxIterations ?? configured.maxIterations ?? 3),
    maxStepsPerIteration: asked.maxStepsPerIteration ?? configured.maxStepsPerIteration ?? 10,
  };
}
