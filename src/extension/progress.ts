import * as vscode from 'vscode';
import { inert } from './messages.ts';

export interface Work {
  signal: AbortSignal;
  onProgress: (message: string) => void;
}

/** Quicker work would only make a notification flash. */
const QUIET_MS = 400;

/** For work that can take long: a notification that says what is happening, with a Cancel button. */
export async function withProgress<T>(title: string, work: (controls: Work) => Promise<T>): Promise<T> {
  const cancel = new AbortController();
  let shown: vscode.Progress<{ message: string }> | undefined;
  let message = 'Working';
  const working = work({
    signal: cancel.signal,
    onProgress(latest) {
      message = inert(latest);
      shown?.report({ message });
    },
  });
  const timer = setTimeout(() => {
    const options = { location: vscode.ProgressLocation.Notification, title: inert(title), cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      token.onCancellationRequested(() => cancel.abort());
      shown = progress;
      shown.report({ message });
      return Promise.allSettled([working]);
    });
  }, QUIET_MS);
  return working.finally(() => clearTimeout(timer));
}
