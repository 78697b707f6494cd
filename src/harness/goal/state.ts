import { basename, dirname } from 'node:path';
import { goalFormat, goalLoopStateFormat } from '#formats';
import { runFile } from '../../core/formats/layout.ts';
import { describeProblem, toJson } from '../../core/formats/reading.ts';
import { loosens } from '../../core/goal/bounds.ts';
import { goalFaults } from '../../core/goal/criteria.ts';
import type { Goal, GoalLoopState } from '../../core/goal/goal.schema.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import { nearlyKnownKeys } from '../../core/run/misspellings.ts';
import type { Folder, Ports } from '../ports.ts';
import { readStored, shownPath, valueOf } from '../state/files.ts';
import type { RunDraft } from '../state/run-draft.ts';

export const GOAL_FILE = 'goal.json';

/** A run without a goal file has the goal of being done. */
export function readGoal(ports: Ports, runId: string): Goal | Refusal {
  return goalIn(ports, ports.store.state, runFile(runId, GOAL_FILE)) ?? { criteria: [] };
}

/** @param file Absolute. */
export function readGoalFile(ports: Ports, file: string): Goal | Refusal {
  return (
    goalIn(ports, ports.disk.open(dirname(file)), basename(file)) ?? refuse('invalid_goal', `There is no file ${file}.`)
  );
}

function goalIn(ports: Ports, folder: Folder, path: string): Goal | Refusal | undefined {
  const reading = readStored(ports, folder, path, {
    format: goalFormat,
    handEdited: true,
    slips: (goal) => nearlyKnownKeys(goal, goalFormat.schema, []),
  });
  if (reading.state === 'missing') return undefined;
  if (reading.state === 'unreadable') return refuse('invalid_goal', `${describeProblem(reading.problem)}.`);
  const faults = goalFaults(reading.value);
  return faults.length
    ? refuse('invalid_goal', `${shownPath(ports, folder, path)}: ${faults.join('; ')}.`)
    : reading.value;
}

export function readLoopState(ports: Ports, runId: string): GoalLoopState | undefined {
  return valueOf(readStored(ports, ports.store.vault, statePath(runId), { format: goalLoopStateFormat }));
}

/** Before a builder starts, so that it cannot ease a goal that the loop has not seen yet. */
export async function keepFirstGoal(ports: Ports, runId: string): Promise<void> {
  const goal = readGoal(ports, runId);
  if (isRefusal(goal) || !goal.criteria.length) return;
  const kept = firstGoal(ports, runId);
  if (kept && (toJson(kept) === toJson(goal) || loosens(kept, goal))) return;
  await ports.store.transact((tx) => tx.vault.write(firstGoalPath(runId), toJson(goal)));
}

export function firstGoal(ports: Ports, runId: string): Goal | undefined {
  return valueOf(readStored(ports, ports.store.vault, firstGoalPath(runId), { format: goalFormat }));
}

export function saveLoopState(draft: RunDraft, state: GoalLoopState): void {
  draft.tx.vault.write(statePath(draft.run.id), toJson(state));
}

function statePath(runId: string): string {
  return `loops/${runId}.json`;
}

function firstGoalPath(runId: string): string {
  return `loops/${runId}.goal.json`;
}
