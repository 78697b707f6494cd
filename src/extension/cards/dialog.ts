import * as vscode from 'vscode';
import { takesComment } from '../../protocol/card-kinds.ts';
import { answerLabels } from '../../protocol/cards.ts';
import { requestAsText } from '../../protocol/plain-text.ts';
import type { Request } from '../../protocol/views.ts';
import { accepted, requireTrust } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import { takeAnswer } from './record.ts';

/** A system dialog may cut off what does not fit, and nobody should approve what they could not read. */
const LONGEST_DIALOG = { characters: 2500, lines: 50 };

const inDialog = new Set<Request>();

export function isInDialog({ artifact, digest }: Request): boolean {
  return [...inDialog].some((shown) => shown.artifact === artifact && shown.digest === digest);
}

/**
 * Puts a request to the person in a modal dialog, which no agent can answer. One that is too long for a dialog, or
 * that wants words, opens as a card. Either way this resolves once the person has answered or closed it.
 */
export async function askInDialog(
  project: OpenProject,
  { artifact, runId }: { artifact: string; runId?: string },
): Promise<void> {
  requireTrust();
  const request = accepted(await project.harness.findRequest(artifact, runId));
  const detail = requestAsText(request);
  const tooLong = detail.length > LONGEST_DIALOG.characters || detail.split('\n').length > LONGEST_DIALOG.lines;
  if (tooLong || request.wantsText || request.options?.length) {
    await vscode.commands.executeCommand('rstack.awaitCard', { root: project.locations.project, artifact, runId });
    return;
  }
  inDialog.add(request);
  await showDialog(project, request, detail).finally(() => inDialog.delete(request));
}

async function showDialog(project: OpenProject, request: Request, detail: string): Promise<void> {
  const { artifact, runId, digest } = request;
  const { approve, reject } = answerLabels(request);
  const choices = [approve, ...(request.alternative ? [request.alternative] : []), reject];
  const choice = await vscode.window.showWarningMessage(
    'RStack needs your answer',
    { modal: true, detail },
    ...choices,
  );
  if (!choice) return;
  const approved = choice !== reject;
  const comments =
    approved || !takesComment(request.kind)
      ? undefined
      : await vscode.window.showInputBox({ prompt: 'Add a comment for the agent (optional)', ignoreFocusOut: true });
  const answer = { approved, alternative: choice === request.alternative, comments, channel: 'dialog' } as const;
  await takeAnswer(project, { runId, artifact, digest, ...answer });
}
