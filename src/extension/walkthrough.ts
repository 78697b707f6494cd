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

const reached = new Set<string>();

export function registerWalkthrough({ projects }: Services): vscode.Disposable {
  return projects.onDidChange(() => {
    for (const [step, isDone] of Object.entries(STEPS)) {
      if (reached.has(step) || !projects.all.some(isDone)) continue;
      reached.add(step);
      void vscode.commands.executeCommand('setContext', `rstack.tour.${step}`, true);
    }
  });
}

export async function walkthrough({ context }: Services): Promise<void> {
  const tour = `${context.extension.id}#start`;
  // The editor misses a context key that was set before it first showed a tour. It keeps these marks, though it
  // rejects the call while it has yet to load the steps.
  const mark = (step: string) => vscode.commands.executeCommand('welcome.markStepComplete', `${tour}#${step}`);
  await Promise.allSettled([...reached].map(mark));
  await vscode.commands.executeCommand('workbench.action.openWalkthrough', tour);
}
