import * as vscode from 'vscode';
import type { Ports } from '../harness/ports.ts';

/** Shows the first look at a long history in the status bar. */
export const showLongRead: NonNullable<Ports['showLongRead']> = async (read) => {
  await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "RStack: reading the run's history" },
    (progress) => read((percent) => progress.report({ message: `${percent}%` })),
  );
};
