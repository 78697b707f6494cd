import * as vscode from 'vscode';
import { isRefusal, type Refusal } from '../core/refusal.ts';
import { clip, messageOf, oneLine, visible } from '../core/text.ts';

/** Notifications turn `[text](command:…)` into a link. Someone else's text must not become one. */
export function inert(text: string): string {
  return clip(oneLine(visible(text)), 600).replaceAll('](', '] (');
}

export function notify(text: string): void {
  void vscode.window.showInformationMessage(inert(text));
}

export function warn(text: string): void {
  void vscode.window.showWarningMessage(inert(text));
}

export function logError(log: vscode.LogOutputChannel, error: unknown): void {
  log.error(error instanceof Error ? error : messageOf(error));
}

/** Runs something that a person set off, and tells them if it fails. */
export async function reportingErrors(log: vscode.LogOutputChannel, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    logError(log, error);
    void vscode.window.showErrorMessage(inert(messageOf(error)));
  }
}

/** For commands, where a refusal simply ends the action with its reason. */
export function accepted<T>(outcome: T | Refusal): T {
  if (isRefusal(outcome)) throw new Error(outcome.reason);
  return outcome;
}

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted) {
    throw new Error(
      "RStack runs this project's commands, so the workspace must be trusted. Run Workspaces: Manage Workspace Trust.",
    );
  }
}

export function abortSignalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}
