import * as vscode from 'vscode';
import { receiptFile, RECHECK_REQUEST } from '../../core/attest/names.ts';
import { STATE_FOLDER } from '../../core/formats/layout.ts';
import { targetOf, type Command } from '../commands/register.ts';
import { accepted, inert, notify } from '../messages.ts';

export const recheck: Command = async ({ projects, cards }, argument) => {
  const project = projects.toWorkOn();
  const { runId } = targetOf(argument);
  if (runId && runId !== project.status?.run?.id) throw new Error('Switch to that run first, to check it again.');
  accepted(await project.harness.askToRecheck(runId));
  await project.refresh();
  cards.show(project, RECHECK_REQUEST);
};

export const receipt: Command = async ({ projects }, argument) => {
  const { harness, folder } = projects.toWorkOn();
  const issued = accepted(await harness.issueReceipt(targetOf(argument).runId));
  const path = `${STATE_FOLDER}/${receiptFile(issued.receipt.run_id)}`;
  await harness.saveReceipt(vscode.Uri.joinPath(folder.uri, path).fsPath, issued.json);
  const copy = 'Copy Summary for the Pull Request';
  void vscode.window
    .showInformationMessage(inert(`The receipt is in ${path}. Commit it with your change.`), copy)
    .then((choice) => choice && vscode.env.clipboard.writeText(issued.markdown));
};

export const copyPublicKey: Command = async ({ projects }) => {
  await vscode.env.clipboard.writeText(await projects.toView().harness.publicKey());
  notify('Your public key is on the clipboard. A team that trusts it can check your receipts.');
};
