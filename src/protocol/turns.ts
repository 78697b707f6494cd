import type { NextAction, RunView, StatusView } from './views.ts';

/** The run, unless it is done or closed. */
export function openRun({ run, next }: StatusView): RunView | undefined {
  return next.kind === 'start' || next.kind === 'done' ? undefined : run;
}

export function isAgentsTurn({ kind }: NextAction): boolean {
  return kind === 'plan' || kind === 'build' || kind === 'validate';
}
