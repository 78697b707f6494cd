import * as vscode from 'vscode';

/** Tells of each file that is made, changed or deleted: in one folder, or with none in the whole workspace. */
export function watchFiles(
  folder: vscode.WorkspaceFolder | undefined,
  glob: string,
  listener: (uri: vscode.Uri) => unknown,
): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(folder ? new vscode.RelativePattern(folder, glob) : glob);
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(listener);
  return watcher;
}
