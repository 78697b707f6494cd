import { PLAN_GATE } from '../approvals/names.ts';
import { describeProblem, type Problem } from '../formats/reading.ts';
import type { Request } from '../formats/requests.schema.ts';
import { shellWord } from '../shell-word.ts';
import { oneLine, visible } from '../text.ts';
import { decideClaim } from './claim.ts';
import { SPEC_STAGES } from './missions.ts';
import { awaitsFinalCheck } from './run-status.ts';
import type { Run } from './run.ts';

export interface NextAction {
  kind: 'repair' | 'start' | 'plan' | 'approve' | 'build' | 'validate' | 'done';
  /** For people. */
  text: string;
  /** The tool with which an agent takes the action. Without one, it is a person's turn or nobody's. */
  tool?: string;
  artifact?: string;
  taskId?: string;
}

export interface Situation {
  run: Run | undefined;
  problems: readonly Problem[];
  requests: readonly Request[];
}

const START: NextAction = { kind: 'start', text: 'Start a run with a goal.', tool: 'sdlc_start' };

/** The one next step that every interface shows. */
export function nextAction({ run, problems, requests }: Situation): NextAction {
  const blocking = requests.filter((request) => request.blocking);
  const [problem] = problems;
  if (problem) {
    const orRestore = blocking[0]
      ? ` Or restore the accepted copy: \`${answerCommand('reject', blocking[0].artifact)}\`.`
      : '';
    return { kind: 'repair', text: `Repair ${describeProblem(problem)}.${orRestore}` };
  }

  const request = blocking.find(({ rejected }) => rejected) ?? blocking[0];
  if (request) return answerOrRework(request);

  if (!run || run.manifest.closed) return START;
  if (run.manifest.status === 'DONE') return { kind: 'done', text: 'Nothing is left to do: the run is done.' };
  if (!run.plan) return { kind: 'plan', text: 'Write the plan.', tool: 'sdlc_plan' };
  if (awaitsFinalCheck(run))
    return { kind: 'validate', text: 'Run the tests on the finished work.', tool: 'sdlc_validate' };

  const claim = decideClaim(run);
  if (claim.outcome === 'already-claimed') {
    const { id } = claim.task;
    return { kind: 'validate', text: `Finish ${id}, then validate it.`, tool: 'sdlc_validate', taskId: id };
  }
  if (claim.outcome === 'granted') {
    const { id } = claim.task;
    const verb = claim.task.status === 'FAIL' || claim.override ? 'Retry' : 'Build';
    return { kind: 'build', text: `${verb} ${id}.`, tool: 'sdlc_build_next', taskId: id };
  }
  return { kind: 'plan', text: 'No task can go on. Plan again.', tool: 'sdlc_plan' };
}

/** The same step, with how to take it from a terminal or a tool call. */
export function describeNextAction({ kind, text, tool, artifact }: NextAction): string {
  if (tool) return `${text} Call ${tool}.`;
  if (kind !== 'approve') return text;
  return `${text} Only a person can answer: on the RStack card, or with ${answerCommands(artifact ?? '', '`')}.`;
}

/** For an outside change, approving keeps it. That is seldom what is wanted, so both ways are named. */
export function answerCommands(artifact: string, quote = ''): string {
  const command = (verb: 'approve' | 'reject') => `${quote}${answerCommand(verb, artifact)}${quote}`;
  if (!artifact.startsWith('outside-change:')) return command('approve');
  return `${command('reject')} to restore, or ${command('approve')} to keep the change`;
}

/** People paste it, so a name from a policy file must not become shell syntax. */
export function answerCommand(verb: 'approve' | 'reject', artifact: string): string {
  return `rstack ${verb} ${shellWord(oneLine(visible(artifact)))}`;
}

function answerOrRework({ kind, artifact, taskId, title, rejected }: Request): NextAction {
  // Bare, a title such as "Accept the work although tests fail" would read as advice.
  const lead = kind === 'gate' || kind === 'decision' ? '' : 'Review: ';
  if (!rejected) return { kind: 'approve', text: `${lead}${title}${title.endsWith('?') ? '' : '.'}`, artifact, taskId };
  const comment = rejected.comments ? ` ("${rejected.comments}")` : '';
  if (artifact === PLAN_GATE) {
    return { kind: 'plan', text: `The plan was rejected${comment}. Plan again.`, tool: 'sdlc_plan', artifact };
  }
  const otherwise = SPEC_STAGES[artifact] ? 'reject it again to send it back' : 'close the run';
  const text = `${artifact} was rejected${comment}. Approve it after all, or ${otherwise}.`;
  return { kind: 'approve', text, artifact, taskId };
}
