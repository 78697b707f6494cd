import * as vscode from 'vscode';
import type { AnswerInput } from '../../harness/answer.ts';
import { accepted } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import { withProgress } from '../progress.ts';

/** An answer can set off slow work. Tests among it say so, and can be cancelled. */
export async function takeAnswer({ harness }: OpenProject, answer: AnswerInput): Promise<void> {
  const recording = withProgress('RStack', (work) => harness.answerRequest(answer, work), { onceReported: true });
  const inStatusBar = { location: vscode.ProgressLocation.Window, title: 'RStack' };
  accepted(await vscode.window.withProgress(inStatusBar, () => recording));
}
