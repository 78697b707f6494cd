import { resolve } from 'node:path';
import * as vscode from 'vscode';
import type { LoopResult } from '../../core/goal/report.ts';
import { clip, oneLine } from '../../core/text.ts';
import { accepted } from '../messages.ts';
import { NO_RUN, waitedForPerson } from './driving.ts';
import { lenderOf, type ChatCommand, type ChatTurn } from './turn.ts';

const USAGE =
  'Send /loop, with a number for at most that many rounds, and a goal file if there is a new one: /loop 5 #file:goal.json';

/** The goal loop, built by the chat's model. Like /run, it waits for each answer and goes on. */
export const loop: ChatCommand = async (turn) => {
  const { project, reply, signal } = turn;
  const asked = argumentsOf(turn);
  const runId = (await project.refresh()).run?.id;
  if (!runId) throw new Error(NO_RUN);
  for (;;) {
    const onProgress = (activity: string) => reply.progress(activity);
    const outcome = await project.harness.runGoalLoop(lenderOf(turn), { ...asked, runId, onProgress });
    signal.throwIfAborted();
    const result = accepted(outcome);
    report(turn, result);
    if (!(await waitedForPerson(turn, runId, result.artifact))) return;
  }
};

function argumentsOf({ project, text, references }: ChatTurn): { maxIterations?: number; goalFile?: string } {
  const [, rounds, typed = ''] = /^(?:([1-9]\d*)(?:\s+|$))?(.*)$/s.exec(text) ?? [];
  if (typed && !typed.endsWith('.json')) throw new Error(USAGE);
  const name = typed.replace(/^#(file:)?/, '');
  // A file that is picked after # appears in the text by its name alone.
  const picked = references.find(({ range, value }) => range && value instanceof vscode.Uri)?.value;
  const goalFile = picked instanceof vscode.Uri ? picked.fsPath : name && resolve(project.locations.project, name);
  return { maxIterations: rounds ? Number(rounds) : undefined, goalFile: goalFile || undefined };
}

function report({ reply }: ChatTurn, { stoppedOn, iteration, reason, artifact, evaluation }: LoopResult): void {
  const rows = (evaluation?.criteria ?? []).map(
    ({ id, status, basis, evidence }) => `- **${status}** ${id} (${basis}): ${clip(oneLine(evidence), 300)}`,
  );
  reply.prose(rows.join('\n'));
  // A request speaks for itself, and its reason would tell the person to run the loop again.
  if (!artifact || stoppedOn === 'max_iterations') reply.say(`Round ${iteration}: ${reason}`);
  if (stoppedOn === 'complete' && !rows.length)
    reply.say('This run has no criteria beyond being done. To set some: /loop #file:goal.json');
}
