import { standingOfSubject } from '../../core/approvals/standing.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { HARD_CAP, type Bounds } from '../../core/goal/bounds.ts';
import { failures, progressMark, stagesToRerun, tasksToReopen, type Evaluation } from '../../core/goal/decide.ts';
import type { Goal, GoalLoopState } from '../../core/goal/goal.schema.ts';
import type { Stop } from '../../core/goal/report.ts';
import { answerCommand } from '../../core/run/next-action.ts';
import { unapprovedOverspend } from '../../core/run/spending.ts';
import { plural } from '../../core/text.ts';
import { commandRequest } from '../requests/goal.ts';
import { ledgerFacts } from '../requests/kind.ts';
import type { Change } from '../state/change.ts';
import type { RunDraft } from '../state/run-draft.ts';
import { saveLoopState } from './state.ts';

/** One transaction of the loop. */
export interface Turn {
  change: Change;
  draft: RunDraft;
  goal: Goal;
  bounds: Bounds;
  /** Asks for the higher bounds that the caller wanted. */
  withheld?: Request;
}

export function loopEvent({ draft, goal, bounds }: Turn, type: string, iteration: number, fields: object = {}): void {
  const goal_id = goal.goal_id ?? 'pipeline-complete';
  draft.event(type, { iteration, max_iterations: bounds.maxIterations, goal_id, ...fields });
}

/** Commands are asked about before any work, so that the person can then leave the loop to run. */
export function askAboutCommands(turn: Turn): Stop | undefined {
  const { id, ledger } = turn.draft.run;
  const unapproved = turn.goal.criteria
    .filter(({ kind }) => kind === 'command')
    .map((criterion) => commandRequest(id, criterion))
    .filter(({ artifact, digest }) => standingOfSubject(ledger, artifact, digest).state !== 'approved');
  return askFirst(turn, unapproved);
}

/** What a person has refused is not put to them again, and can still be approved by name. */
export function askFirst(turn: Turn, requests: Request[]): Stop | undefined {
  const asked = requests.map((request) => {
    const { rejected } = ledgerFacts(turn.draft.run, request.artifact, request.digest);
    return { ...request, rejected };
  });
  const stop = ask(turn, asked, 'pending_approval');
  const refused = asked.find(({ rejected }) => rejected);
  if (!refused) return stop;
  return { stoppedOn: 'blocked', reason: `${refused.artifact} was refused. Change the goal, or approve it after all.` };
}

export function ask(
  { change }: Turn,
  requests: Request[],
  stoppedOn: 'pending_approval' | 'ask_user',
): Stop | undefined {
  for (const request of requests) {
    if (!change.project.raised.some((raised) => toJson(raised) === toJson(request))) change.raise(request);
  }
  const [first] = requests;
  if (!first) return undefined;
  const how = `Answer on the RStack card or with \`${answerCommand('approve', first.artifact)}\`, then run the loop again.`;
  return { stoppedOn, reason: `${first.reason} ${how}`, artifact: first.artifact };
}

/**
 * Begins the next iteration, or says which bound forbids it. Reopened tasks keep their attempts.
 * @param evaluation Absent when the iteration ran out of steps before the tasks had passed.
 */
export function nextIteration(turn: Turn, state: GoalLoopState, evaluation: Evaluation | undefined): Stop | undefined {
  const { draft, bounds, withheld } = turn;
  const stages = evaluation ? stagesToRerun(evaluation) : [];
  const tasks = tasksToReopen(draft.run, stages);
  const progress = progressMark(draft.run, evaluation);
  const overspend = unapprovedOverspend(draft.run);
  if (evaluation && !tasks.length) {
    return {
      stoppedOn: 'no_progress',
      reason: 'No unmet criterion names a stage of this run in its rerun_stages, so there is nothing to redo.',
    };
  }
  if (progress === state.progress) {
    return {
      stoppedOn: 'no_progress',
      reason: 'This iteration ended where the last one did. Change the work or the goal, then run the loop again.',
    };
  }
  if (state.iteration >= HARD_CAP) {
    return {
      stoppedOn: 'max_iterations',
      reason: `This run has had its ${HARD_CAP} iterations. Start another run for more work.`,
    };
  }
  if (state.iteration - state.first_iteration + 1 >= bounds.maxIterations) {
    const how = withheld
      ? `More are allowed once a person approves ${withheld.artifact}.`
      : 'Run the loop with a higher bound to carry on from here.';
    const reason = `The goal is not met after ${plural(bounds.maxIterations, 'iteration')}. ${how}`;
    return { stoppedOn: 'max_iterations', reason, artifact: withheld?.artifact };
  }
  if (overspend)
    return { stoppedOn: 'budget_exhausted', reason: `${overspend.reason} Raise it in .rstack/budget.json to go on.` };

  const task_ids = tasks.map(({ id }) => id);
  const unmet = evaluation && failures(evaluation).map(({ id, evidence, output }) => ({ name: id, evidence, output }));
  for (const task of tasks) draft.updateTask(task, { status: 'PENDING' });
  if (unmet)
    loopEvent(turn, 'loop_iteration_retrying_stages', state.iteration, {
      stages,
      task_ids,
      reason: unmet.map(({ name }) => name).join(', '),
    });
  const iteration = state.iteration + 1;
  saveLoopState(draft, { ...state, iteration, progress, rework: unmet ? { task_ids, unmet } : state.rework });
  loopEvent(turn, 'loop_iteration_started', iteration);
  return undefined;
}
