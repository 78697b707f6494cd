import * as vscode from 'vscode';
import { requireTrust } from './messages.ts';
import { OpenProject } from './open-project.ts';

/** The workspace's folders, as projects. */
export class Projects implements vscode.Disposable {
  all: OpenProject[] = [];

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly folderListener = vscode.workspace.onDidChangeWorkspaceFolders(() => this.followFolders());

  constructor(private readonly log: vscode.LogOutputChannel) {
    this.followFolders();
  }

  /** The one that holds the active editor's file, else the first with RStack state, else the first. */
  get current(): OpenProject | undefined {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const active = uri && vscode.workspace.getWorkspaceFolder(uri)?.uri.toString();
    return (
      this.all.find(({ folder }) => folder.uri.toString() === active) ??
      this.all.find(({ isGoverned }) => isGoverned) ??
      this.all[0]
    );
  }

  /** The current project, for an action that changes it or runs its code. Throws what the person must do first. */
  toWorkOn(): OpenProject {
    const project = this.current;
    if (!project) throw new Error('RStack works on a project. Open a folder first.');
    requireTrust();
    return project;
  }

  dispose(): void {
    vscode.Disposable.from(...this.all, this.folderListener, this.changed).dispose();
  }

  private followFolders(): void {
    const before = this.all;
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
    this.all = folders.map(
      (folder) => before.find((open) => open.folder.uri.fsPath === folder.uri.fsPath) ?? this.open(folder),
    );
    for (const project of before) if (!this.all.includes(project)) project.dispose();
    this.changed.fire();
  }

  private open(folder: vscode.WorkspaceFolder): OpenProject {
    const project = new OpenProject(folder, this.log);
    project.onDidChange(() => this.changed.fire());
    return project;
  }
}
