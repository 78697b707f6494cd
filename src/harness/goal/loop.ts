import { toJson } from '../../core/formats/reading.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Bounds } from '../../core/goal/bounds.ts';
import { failures, progressMark, stagesToRerun, type Evaluation } from '../../core/goal/decide.ts';
import type { Goal, GoalLoopState } from '../../core/goal/goal.schema.ts';
import type { LoopResult, Stop } from '../../core/goal/report.ts';
import { isRefusal, type Refusal } from '../../core/refusal.ts';
import { allTasksPassed } from '../../core/run/run-status.ts';
import { refuseAsNotOpen, type Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import { GOAL_BOUNDS } from '../requests/goal.ts';
import { changeRun, NO_RUN, refuseIfUnreadable } from '../state/change.ts';
import { viewProject } from '../state/project.ts';
import { evaluateGoal } from './evaluate.ts';
import { ask, askAboutCommands, askFirst, loopEvent, nextIteration, type Turn } from './iteration.ts';
import { firstGoal, readGoal, readGoalFile, readLoopState } from './state.ts';
import { takeSteps, type Advance } from './steps.ts';
import { boundsFor, takeGoal } from './terms.ts';

export interface LoopInput extends Partial<Bounds> {
  runId?: string;
  /** Absolute. It becomes the run's goal.json: at once if it asks no less, else when a person agrees. */
  goalFile?: string;
  advance: Advance;
  /** Evaluates what it can without running a command, and changes nothing. */
  dryRun?: boolean;
  signal?: AbortSignal;
  onProgress?: (activity: string) => void;
}

interface Outcome {
  /** Why the run itself cannot go on. */
  held: Stop | undefined;
  judged: { evaluation: Evaluation; questions: Request[]; mark: string } | undefined;
}

const CANCELLED: Stop = { stoppedOn: 'cancelled', reason: 'The loop was cancelled. Running it again carries on.' };

/** Works, evaluates and reopens tasks until the goal is met or a bound is reached. Called again, it carries on. */
export async function runGoalLoop(ports: Ports, input: LoopInput): Promise<LoopResult | Refusal> {
  const run = await loadRun(ports, input.runId);
  if (isRefusal(run)) return run;
  const given = input.goalFile ? readGoalFile(ports, input.goalFile) : undefined;
  if (isRefusal(given)) return given;
  const onFile = readGoal(ports, run.id);
  if (isRefusal(onFile)) return onFile;
  if (input.dryRun) return rehearse(ports, run, given ?? onFile);

  const stateNow = () =>
    readLoopState(ports, run.id) ?? { goal: firstGoal(ports, run.id) ?? onFile, iteration: 1, first_iteration: 1 };
  /** One transaction, which logs the stop that it decides on. */
  const turn = (decide: (turn: Turn, state: GoalLoopState) => Stop | undefined) =>
    changeRun(ports, run.id, (draft, change): LoopResult | undefined => {
      const state = stateNow();
      const current = { change, draft, goal: state.goal, ...boundsFor(draft.run, input) };
      const stop = decide(current, state);
      if (stop) logStop(current, state.iteration, stop);
      return stop && { ...stop, runId: run.id, iteration: state.iteration };
    });

  let result = await turn((current, state) => takeGoal(current, state, { onFile, given }));
  result ??= await turn((current) => {
    // The lower bounds may be enough, so the work does not wait for this answer.
    if (current.withheld) askFirst(current, [current.withheld]);
    return askAboutCommands(current);
  });
  while (!result) {
    const outcome = await iterate(ports, run.id, stateNow(), input);
    if (isRefusal(outcome)) return outcome;
    result = await turn((current, state) => (input.signal?.aborted ? CANCELLED : conclude(current, state, outcome)));
  }
  return result;
}

function loadRun(ports: Ports, runId: string | undefined): Promise<Run | Refusal> {
  return viewProject(ports, runId, (project) => {
    const { run } = project;
    const isSetAside = run && (run.manifest.paused || run.manifest.closed);
    return refuseIfUnreadable(project) ?? (isSetAside ? refuseAsNotOpen(run) : (run ?? NO_RUN));
  });
}

/** The goal is evaluated as soon as the tasks have passed, so that nobody is asked to release work that misses it. */
async function iterate(
  ports: Ports,
  runId: string,
  { goal, iteration }: GoalLoopState,
  input: LoopInput,
): Promise<Outcome | Refusal> {
  const { advance, signal, onProgress } = input;
  onProgress?.(`Iteration ${iteration}`);
  const before = await loadRun(ports, runId);
  if (isRefusal(before)) return before;
  const steps = boundsFor(before, input).bounds.maxStepsPerIteration;
  const held = await takeSteps(ports, runId, { advance, signal, steps });
  const run = await loadRun(ports, runId);
  if (isRefusal(run)) return run;
  if (signal?.aborted || !allTasksPassed(run)) return { held, judged: undefined };
  const judged = await evaluateGoal(ports, run, goal, { iteration, signal, onProgress });
  return isRefusal(judged) ? judged : { held, judged: { ...judged, mark: workMark(run, goal) } };
}

function workMark(run: Run, goal: Goal): string {
  return progressMark(run, undefined) + toJson([run.log.starts, goal]);
}

function conclude(turn: Turn, state: GoalLoopState, { held, judged }: Outcome): Stop | undefined {
  if (!judged) return held ?? nextIteration(turn, state, undefined);
  const { run } = turn.draft;
  if (judged.mark !== workMark(run, turn.goal)) {
    return {
      stoppedOn: 'blocked',
      reason: 'Someone else changed the run while the goal was checked. Run the loop again.',
    };
  }
  const { evaluation, questions } = judged;
  const { status, score } = evaluation;
  const failing = failures(evaluation).map(({ id }) => id);
  loopEvent(turn, 'goal_evaluated', state.iteration, {
    status,
    score,
    failing_criteria: failing,
    recommended_rerun_stages: stagesToRerun(evaluation),
  });

  const decisions: Record<Evaluation['status'], () => Stop | undefined> = {
    PASS: () =>
      run.manifest.status === 'DONE'
        ? { stoppedOn: 'complete', reason: 'The goal is met and the run is done.' }
        : (held ?? nextIteration(turn, state, undefined)),
    RETRY: () => nextIteration(turn, state, evaluation),
    ASK_USER: () => askAboutCommands(turn) ?? ask(turn, questions, 'ask_user') ?? CANCELLED,
    BLOCK: () => ({ stoppedOn: 'blocked', reason: 'The judge says that trying again will not help.' }),
  };
  const stop = decisions[status]();
  return stop && { ...stop, evaluation };
}

function logStop(turn: Turn, iteration: number, { stoppedOn, reason, evaluation }: Stop): void {
  if (stoppedOn === 'complete') {
    loopEvent(turn, 'loop_completed', iteration, { score: evaluation?.score, reason });
    turn.change.withdraw(({ artifact, runId }) => artifact === GOAL_BOUNDS && runId === turn.draft.run.id);
  } else {
    loopEvent(turn, 'loop_blocked', iteration, { stopped_on: stoppedOn, reason });
  }
}

async function rehearse(ports: Ports, run: Run, goal: Goal): Promise<LoopResult | Refusal> {
  const iteration = readLoopState(ports, run.id)?.iteration ?? 1;
  const judged = await evaluateGoal(ports, run, goal, { iteration, dryRun: true });
  if (isRefusal(judged)) return judged;
  const reason = 'No command was run and nothing was changed.';
  return { runId: run.id, iteration, stoppedOn: 'dry_run', reason, evaluation: judged.evaluation };
}
