import * as vscode from 'vscode';
import { answerRequest, type AnswerInput } from '../../harness/answer.ts';
import type { Ports } from '../../harness/ports.ts';
import { accepted } from '../messages.ts';
import { withProgress } from '../progress.ts';

/** An answer can set off slow work. Tests among it say so, and can be cancelled. */
export async function takeAnswer(ports: Ports, answer: AnswerInput): Promise<void> {
  const recording = withProgress('RStack', (work) => answerRequest(ports, answer, work), { onceReported: true });
  const inStatusBar = { location: vscode.ProgressLocation.Window, title: 'RStack' };
  accepted(await vscode.window.withProgress(inStatusBar, () => recording));
}
