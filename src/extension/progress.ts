import * as vscode from 'vscode';
import { inert } from './messages.ts';

export interface Work {
  signal: AbortSignal;
  onProgress: (message: string) => void;
}

/** Quicker work would only make a notification flash. */
const QUIET_MS = 400;

/**
 * For work that can take long: a notification that says what is happening, with a Cancel button.
 * With `onceReported` it waits for the first report, for work of which only that part can be cancelled.
 */
export async function withProgress<T>(
  title: string,
  work: (controls: Work) => Promise<T>,
  { onceReported = false } = {},
): Promise<T> {
  const cancel = new AbortController();
  let shown: vscode.Progress<{ message: string }> | undefined;
  let message = 'Working';
  let timer = onceReported ? undefined : setTimeout(show, QUIET_MS);
  const working = work({
    signal: cancel.signal,
    onProgress(latest) {
      message = inert(latest);
      timer ??= setTimeout(show, QUIET_MS);
      shown?.report({ message });
    },
  });
  function show(): void {
    const options = { location: vscode.ProgressLocation.Notification, title: inert(title), cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      token.onCancellationRequested(() => cancel.abort());
      shown = progress;
      shown.report({ message });
      return Promise.allSettled([working]);
    });
  }
  return working.finally(() => clearTimeout(timer));
}
