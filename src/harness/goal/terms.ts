// The goal and the bounds that the loop works to. An agent can call the loop too, so only a person can loosen either.
import { standingOfSubject } from '../../core/approvals/standing.ts';
import { sha256 } from '../../core/digest.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { loosens, lowerOf, resolveBounds, type Bounds } from '../../core/goal/bounds.ts';
import type { Goal, GoalLoopState } from '../../core/goal/goal.schema.ts';
import type { Stop } from '../../core/goal/report.ts';
import type { Run } from '../../core/run/run.ts';
import { boundsRequest, changeRequest, goal as goalKind } from '../requests/goal.ts';
import { askFirst, loopEvent, type Turn } from './iteration.ts';
import { GOAL_FILE, readLoopState, saveLoopState } from './state.ts';

interface Proposal {
  /** The run's goal.json as it is now. */
  onFile: Goal;
  /** What the caller wants in its place. */
  given: Goal | undefined;
}

/** Takes a goal that asks at least as much as the last one, and asks a person about any other. */
export function takeGoal(turn: Turn, state: GoalLoopState, { onFile, given }: Proposal): Stop | undefined {
  const { change, draft } = turn;
  const runId = draft.run.id;
  const isFirst = !readLoopState(change.ports, runId);
  const goal = given ?? onFile;
  const stricter = [state.goal, onFile].find((other) => loosens(other, goal));
  if (stricter) {
    if (isFirst) saveLoopState(draft, state);
    return askFirst(turn, [changeRequest(runId, stricter, goal, given ? 'caller' : 'file')]);
  }
  if (toJson(goal) !== toJson(onFile)) draft.write(GOAL_FILE, toJson(goal));
  if (!isFirst && toJson(goal) === toJson(state.goal)) return undefined;
  saveLoopState(draft, { ...state, goal, progress: undefined });
  change.withdraw((request) => request.kind === goalKind.kind && request.runId === runId);
  loopEvent({ ...turn, goal }, 'loop_iteration_started', state.iteration, { goal_sha256: sha256(toJson(goal)) });
  return undefined;
}

/** Bounds above the project's settings hold once a person has allowed them. Until then `withheld` asks for them. */
export function boundsFor(run: Run, asked: Partial<Bounds>): { bounds: Bounds; withheld?: Request } {
  const configured = run.settings.config.loop;
  const wanted = resolveBounds(asked, configured);
  const bounds = lowerOf(wanted, configured);
  if (toJson(bounds) === toJson(wanted)) return { bounds };
  const withheld = boundsRequest(run.id, configured, wanted);
  const { state } = standingOfSubject(run.ledger, withheld.artifact, withheld.digest);
  return state === 'approved' ? { bounds: wanted } : { bounds, withheld };
}
