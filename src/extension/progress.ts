import * as vscode from 'vscode';
import { abortSignalOf, inert } from './messages.ts';

export interface Work {
  signal: AbortSignal;
  onProgress: (message: string) => void;
}

/** For work that can take long: a notification that says what is happening, with a Cancel button. */
export async function withProgress<T>(title: string, work: (controls: Work) => Promise<T>): Promise<T> {
  const options = { location: vscode.ProgressLocation.Notification, title: inert(title), cancellable: true };
  return vscode.window.withProgress(options, (progress, token) =>
    work({ signal: abortSignalOf(token), onProgress: (message) => progress.report({ message: inert(message) }) }),
  );
}
