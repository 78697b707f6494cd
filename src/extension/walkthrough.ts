import * as vscode from 'vscode';
import type { OpenProject } from './open-project.ts';
import type { Services } from './services.ts';

/** A step of the tour is ticked when its thing is done, by whatever way, and not when it is only begun. */
const STEPS: Record<string, (project: OpenProject) => boolean | undefined> = {
  start: ({ status }) => status?.run !== undefined,
  approve: ({ status }) => status?.run?.planned && ['build', 'validate', 'done'].includes(status.next.kind),
  build: ({ status }) => status?.run?.tasks.some((task) => task.status === 'PASS'),
  protect: ({ outline }) => outline?.hasGuardedHost,
};

export function registerWalkthrough({ projects }: Services): vscode.Disposable {
  const reached = new Set<string>();
  return projects.onDidChange(() => {
    for (const [step, isDone] of Object.entries(STEPS)) {
      if (reached.has(step) || !projects.all.some(isDone)) continue;
      reached.add(step);
      void vscode.commands.executeCommand('setContext', `rstack.tour.${step}`, true);
    }
  });
}

export async function walkthrough({ context }: Services): Promise<void> {
  const open = () =>
    vscode.commands.executeCommand('workbench.action.openWalkthrough', `${context.extension.id}#start`);
  // The first call may be what makes the editor load its tours, and VS Code 1.114 then shows its own.
  await open();
  await open();
  // The editor misses a condition that held before it first showed a tour. So each step has a second one, with this key.
  await vscode.commands.executeCommand('setContext', 'rstack.tour.shown', true);
}
