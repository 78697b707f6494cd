import * as vscode from 'vscode';
import { visible } from '../../core/text.ts';
import { answerRequest, findRequest } from '../../harness/answer.ts';
import type { Ports } from '../../harness/ports.ts';
import { requestAsText } from '../../protocol/plain-text.ts';
import { accepted, requireTrust } from '../messages.ts';

/** A system dialog may cut off what does not fit, and nobody should approve what they could not read. */
const LONGEST_DIALOG = { characters: 2500, lines: 50 };

/** Puts a request to the person in a modal dialog, which no agent can answer. */
export async function askInDialog(
  ports: Ports,
  { artifact, runId }: { artifact: string; runId?: string },
): Promise<void> {
  requireTrust();
  const request = accepted(await findRequest(ports, artifact, runId));
  const detail = requestAsText(request);
  if (detail.length > LONGEST_DIALOG.characters || detail.split('\n').length > LONGEST_DIALOG.lines) {
    await vscode.commands.executeCommand('rstack.review');
    return;
  }
  const { approve, reject } = request.labels ?? { approve: 'Approve', reject: 'Reject' };
  const choice = await vscode.window.showWarningMessage(
    'RStack needs your answer',
    { modal: true, detail },
    approve,
    reject,
  );
  if (!choice) return;
  const approved = choice === approve;
  const comments = approved
    ? undefined
    : await vscode.window.showInputBox({ prompt: 'What should change?', ignoreFocusOut: true });
  accepted(
    await answerRequest(ports, { runId, artifact, digest: request.digest, approved, comments, channel: 'dialog' }),
  );
}

export async function allowsCommand(command: string): Promise<boolean> {
  const options = { modal: true, detail: visible(command) };
  return (
    (await vscode.window.showWarningMessage('The RStack builder wants to run a command', options, 'Run')) === 'Run'
  );
}
