import { goalFormat } from '#formats';
import { sha256 } from '../../core/digest.ts';
import { parseStrictJson, toJson } from '../../core/formats/reading.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Bounds } from '../../core/goal/bounds.ts';
import type { Criterion, Goal } from '../../core/goal/goal.schema.ts';
import { diffOf } from '../../core/text-diff.ts';
import { GOAL_FILE, readLoopState, saveLoopState } from '../goal/state.ts';
import type { Change } from '../state/change.ts';
import { recordAnswerOnSubject, type RequestKind } from './kind.ts';

const GOAL_CHANGE = 'goal-change';
export const GOAL_BOUNDS = 'goal-bounds';
const SET_ASIDE = 'goal.refused.json';

/** What the goal loop needs from a person. It holds up the loop, and never the run. */
export const goal: RequestKind = {
  kind: 'goal',
  settle(change, request, answer) {
    recordAnswerOnSubject(change, request, answer);
    if (request.artifact === GOAL_CHANGE) settleChange(change, request, answer.approved);
  },
};

/** @param from Whether the new goal was passed to the loop, or is an edit of the run's own file. */
export function changeRequest(runId: string, before: Goal, after: Goal, from: 'caller' | 'file'): Request {
  return {
    kind: goal.kind,
    artifact: GOAL_CHANGE,
    runId,
    title: "Replace the run's goal",
    reason: 'The new goal drops or changes something that the present one asks for, so it needs your approval.',
    sections: [{ heading: GOAL_FILE, form: 'diff', body: diffOf(toJson(before), toJson(after)) }],
    digest: sha256(JSON.stringify([runId, before, after])),
    labels: { approve: 'Replace', reject: 'Keep the present goal' },
    payload: { goal: toJson(after), from },
  };
}

/** A goal that a person approves gets iterations of its own. The hard cap counts them all. */
function settleChange({ ports, draft }: Change, { payload = {} }: Request, approved: boolean): void {
  const state = draft && readLoopState(ports, draft.run.id);
  const wanted = parseStrictJson(payload.goal ?? '');
  if (!state || !goalFormat.validate(wanted)) throw new Error('The goal loop has lost its state. Run it again.');
  if (approved) {
    saveLoopState(draft, { goal: wanted, iteration: state.iteration, first_iteration: state.iteration });
    if (payload.from === 'caller') draft.write(GOAL_FILE, toJson(wanted));
  } else if (payload.from === 'file') {
    draft.write(SET_ASIDE, draft.readText(GOAL_FILE) ?? toJson(wanted));
    draft.write(GOAL_FILE, toJson(state.goal));
  }
}

export function boundsRequest(runId: string, configured: Bounds, wanted: Bounds): Request {
  const inWords = (bounds: Bounds) => `${bounds.maxIterations} iterations of ${bounds.maxStepsPerIteration} steps`;
  const effect = `The project's settings allow ${inWords(configured)}, and the loop keeps to that until you agree. Attempts and spending limits stay as they are.`;
  return {
    kind: goal.kind,
    artifact: GOAL_BOUNDS,
    runId,
    title: 'Let the goal loop run longer',
    reason: `The loop was asked for up to ${inWords(wanted)}.`,
    sections: [{ heading: 'What you allow', form: 'text', body: effect }],
    digest: sha256(JSON.stringify([runId, wanted])),
    labels: { approve: 'Allow', reject: 'Refuse' },
  };
}

export function commandRequest(runId: string, { id, command = '', expect_exit_code = 0 }: Criterion): Request {
  const effect = `It runs in the project's folder with your rights, each time that this run's goal is checked. Exit code ${expect_exit_code} meets the criterion.`;
  return {
    kind: goal.kind,
    artifact: `goal-command:${id}`,
    runId,
    title: 'Let the goal loop run a command',
    reason: `The goal's criterion ${id} is a command, which runs only if you allow it.`,
    sections: [
      { heading: 'Command', form: 'code', body: command },
      { heading: 'What you allow', form: 'text', body: effect },
    ],
    digest: sha256(JSON.stringify([runId, command, expect_exit_code])),
    labels: { approve: 'Allow', reject: 'Refuse' },
  };
}

/** @param work Names the work that is judged, so that the answer does not carry over to other work. */
export function judgeRequest(runId: string, { id, question = '' }: Criterion, work: string): Request {
  return {
    kind: goal.kind,
    artifact: `goal-judge:${id}`,
    runId,
    title: 'Judge whether the goal is met',
    reason: `No one has judged the goal's criterion ${id}. If it is not met, your comment goes to the builder.`,
    sections: [{ heading: 'Question', form: 'text', body: question }],
    digest: sha256(JSON.stringify([runId, question, work])),
    labels: { approve: 'Accept as met', reject: 'Send back' },
  };
}
