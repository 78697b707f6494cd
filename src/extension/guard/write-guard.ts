// The editor's API cannot veto a write, and does not say who made it. So this detects, and obstructs nobody: the change
// gets a card and holds the task's PASS. OpenProject watches the sealed state in the same way.
import * as vscode from 'vscode';
import { harmOfWriting } from '../../core/guard/rules/protected-paths.ts';
import { messageOf } from '../../core/text.ts';
import type { OpenProject } from '../open-project.ts';
import { pathIn } from '../places.ts';
import type { Services } from '../services.ts';
import { watchFiles } from '../watch-files.ts';

/** One save is often reported twice, and a package manager writes a manifest and its lock file moments apart. */
const SETTLE_MS = 250;
const NOT_IN_SNAPSHOTS = /(^|\/)(\.rstack|\.git|node_modules)(\/|$)/;

export function registerWriteGuard({ projects, log }: Services): vscode.Disposable {
  const timers = new Map<OpenProject, NodeJS.Timeout>();
  const logFailure = (error: unknown) => log.error(`Guard: ${messageOf(error)}`);

  function onFileEvent(uri: vscode.Uri): void {
    // Files can change by the thousand, so the cheap questions come first.
    if (!vscode.workspace.isTrusted || !projects.all.some(isBuilding)) return;
    const project = projects.containing(uri);
    if (!project || !isBuilding(project)) return;
    const path = pathIn(project, uri);
    // A new or deleted folder may be the only event for the files in it.
    if (NOT_IN_SNAPSHOTS.test(path) || !harmOfWriting(path, { removes: true })) return;
    clearTimeout(timers.get(project));
    timers.set(
      project,
      setTimeout(() => {
        timers.delete(project);
        project.harness.noticeProtectedChanges().catch(logFailure);
      }, SETTLE_MS),
    );
  }

  const watcher = watchFiles(undefined, '**/*', onFileEvent);
  return vscode.Disposable.from(watcher, { dispose: () => timers.forEach((timer) => clearTimeout(timer)) });
}

function isBuilding({ status }: OpenProject): boolean {
  return status?.run?.tasks.some((task) => task.status === 'IN_PROGRESS') ?? false;
}
