import { join } from 'node:path';
import * as vscode from 'vscode';
import { openRun } from '../../protocol/turns.ts';
import type { StatusView } from '../../protocol/views.ts';
import { answered } from '../agents/waiting.ts';
import { accepted } from '../messages.ts';
import { readAttachments } from './attachments.ts';
import { lenderOf, type ChatCommand, type ChatTurn } from './turn.ts';

export const NO_RUN = 'No run is open. Tell me what you want changed.';

export const start: ChatCommand = async (turn) => {
  await driveThroughGates(turn, await begin(turn));
};

export const run: ChatCommand = async (turn) => {
  await driveThroughGates(turn, await resume(turn));
};

export const next: ChatCommand = async (turn) => {
  const runId = await resume(turn);
  const refusal = await turn.project.harness.takeStep(lenderOf(turn), runId);
  if (refusal) turn.reply.say(refusal.reason);
  await sayWhatIsNext(turn, runId);
};

/** Plans or plans again, and builds nothing. */
export const plan: ChatCommand = async (turn) => {
  const { project, text, reply } = turn;
  const runId = await (openRun(await project.refresh()) ? resume(turn) : begin(turn));
  const why = text || 'The person asked for a new plan.';
  const refusal = await project.harness.planWithModel(lenderOf(turn), runId, why);
  if (refusal) reply.say(refusal.reason);
  await sayWhatIsNext(turn, runId);
};

/** Says where the run stands. For a request, it opens the card and offers the dialog. */
export async function sayWhatIsNext(turn: ChatTurn, runId: string | undefined, asked?: string): Promise<StatusView> {
  const { project, services, reply } = turn;
  await project.refresh();
  const status = await project.harness.readStatus(runId);
  // First, because the editor also folds away a button that has text after it.
  reply.recap();
  const request = status.requests.find(({ artifact }) => artifact === (asked ?? status.next.artifact));
  if (request) {
    reply.say(request.reason);
    reply.button(request.title, 'rstack.answer', { folder: project.key, artifact: request.artifact });
    services.cards.show(project, request.artifact);
  } else if (status.run && status.next.kind === 'done') {
    reply.link('The run is DONE. It followed', vscode.Uri.file(join(status.run.folder, 'plan.md')));
    reply.button('Show the evidence', 'rstack.run.focus');
  } else {
    reply.say(`Next: ${status.next.text}`);
  }
  return status;
}

async function driveThroughGates(turn: ChatTurn, runId: string): Promise<void> {
  do {
    const { refusal } = await turn.project.harness.driveToGate(lenderOf(turn), runId);
    if (refusal) turn.reply.say(refusal.reason);
  } while (await waitedForPerson(turn, runId));
}

/** Says what is next. If that is a request, it waits for the answer, wherever the person gives it. */
export async function waitedForPerson(turn: ChatTurn, runId: string, asked?: string): Promise<boolean> {
  const { project, reply, signal } = turn;
  const { requests, next: action } = await sayWhatIsNext(turn, runId, asked);
  const artifact = asked ?? action.artifact;
  if (!requests.some((request) => request.artifact === artifact) || project.status?.run?.id !== runId) return false;
  reply.progress('Waiting for your answer on the card. To write here instead, stop this reply');
  await answered(project, artifact, signal);
  return true;
}

async function begin(turn: ChatTurn): Promise<string> {
  const { project, text, reply } = turn;
  if (!text) throw new Error('Say what you want changed, after the command.');
  const unfinished = openRun(await project.refresh());
  const { run_id } = accepted(await project.harness.startRun({ goal: text }));
  if (unfinished) reply.say(`The unfinished run "${unfinished.goal}" is kept as it is.`);
  await project.harness.saveAttachments(run_id, await readAttachments(turn));
  return run_id;
}

/** What the person typed reaches the planner and every later packet. */
async function resume(turn: ChatTurn): Promise<string> {
  const { project, text } = turn;
  const open = openRun(await project.refresh());
  if (!open) throw new Error(NO_RUN);
  if (text) accepted(await project.harness.clarify({ runId: open.id, answers: [text], relayedBy: 'chat' }));
  await project.harness.saveAttachments(open.id, await readAttachments(turn));
  return open.id;
}
