import * as vscode from 'vscode';
import { guardedHosts } from '../harness/guard/heartbeat.ts';
import type { OpenProject } from './open-project.ts';
import type { Projects } from './projects.ts';

/** The context keys that tick the tour's steps: when the thing is done, by whatever way, and not when it is begun. */
const MILESTONES: Record<string, (project: OpenProject) => boolean | undefined> = {
  'rstack.planApproved': ({ status }) =>
    status?.run?.planned && ['build', 'validate', 'done'].includes(status.next.kind),
  'rstack.hasPass': ({ status }) => status?.run?.tasks.some((task) => task.status === 'PASS'),
  'rstack.guarded': ({ ports }) => guardedHosts(ports).length > 0,
};

export function tickWalkthrough(projects: Projects): vscode.Disposable {
  const ahead = new Map(Object.entries(MILESTONES));
  return projects.onDidRead((project) => {
    for (const [key, isReached] of ahead) {
      if (!isReached(project)) continue;
      ahead.delete(key);
      void vscode.commands.executeCommand('setContext', key, true);
    }
  });
}
