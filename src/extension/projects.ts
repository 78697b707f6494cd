import * as vscode from 'vscode';
import { wantsAttention } from '../protocol/cards.ts';
import { requireTrust } from './messages.ts';
import { OpenProject } from './open-project.ts';
import type { WorkerThread } from './worker-thread.ts';

/** The workspace's folders, as projects. */
export class Projects implements vscode.Disposable {
  all: OpenProject[] = [];

  private selected: string | undefined;
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly wasRead = new vscode.EventEmitter<OpenProject>();
  readonly onDidRead = this.wasRead.event;
  private readonly listeners = [
    vscode.workspace.onDidChangeWorkspaceFolders(() => this.followFolders()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => this.changed.fire()),
    vscode.window.onDidChangeActiveTextEditor(() => this.followEditor()),
  ];
  private readonly log: vscode.LogOutputChannel;
  private readonly worker: WorkerThread;

  constructor(log: vscode.LogOutputChannel, worker: WorkerThread) {
    this.log = log;
    this.worker = worker;
    this.followFolders();
    this.followEditor();
  }

  /** The one that the person last touched, in an editor or in the tree; else the first with RStack state. */
  get current(): OpenProject | undefined {
    return this.find(this.selected) ?? this.all.find(({ isGoverned }) => isGoverned) ?? this.all[0];
  }

  /** How many requests wait, in all folders. */
  get waiting(): number {
    return this.all.reduce((sum, { status }) => sum + (status?.requests.filter(wantsAttention).length ?? 0), 0);
  }

  find(folder: string | undefined): OpenProject | undefined {
    return this.all.find(({ key }) => key === folder);
  }

  /** Like `find`, for a folder that a row or a page still names. Throws if it has gone. */
  get(folder: string): OpenProject {
    const project = this.find(folder);
    if (!project) throw new Error('That folder is no longer in the workspace.');
    return project;
  }

  containing(uri: vscode.Uri): OpenProject | undefined {
    return this.find(vscode.workspace.getWorkspaceFolder(uri)?.uri.toString());
  }

  /** Has every view drawn again, changed or not. */
  tellListeners(): void {
    this.changed.fire();
  }

  select(folder: string): void {
    const before = this.current;
    this.selected = this.get(folder).key;
    if (this.current !== before) this.changed.fire();
  }

  /** The current project, to look at. Throws if there is none. */
  toView(): OpenProject {
    const project = this.current;
    if (!project) throw new Error('RStack works on a project. Open a folder first.');
    return project;
  }

  /** The current project, for an action that changes it or runs its code. Throws what the person must do first. */
  toWorkOn(): OpenProject {
    const project = this.toView();
    requireTrust();
    return project;
  }

  dispose(): void {
    vscode.Disposable.from(...this.all, ...this.listeners, this.changed, this.wasRead).dispose();
  }

  private followEditor(): void {
    const uri = vscode.window.activeTextEditor?.document.uri;
    const project = uri && this.containing(uri);
    if (project) this.select(project.key);
  }

  private followFolders(): void {
    const before = this.all;
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
    this.all = folders.map((folder) => this.find(folder.uri.toString()) ?? this.open(folder));
    for (const project of before) if (!this.all.includes(project)) project.dispose();
    this.changed.fire();
  }

  private open(folder: vscode.WorkspaceFolder): OpenProject {
    const project = new OpenProject(folder, this.log, this.worker);
    project.onDidChange(() => this.changed.fire());
    project.onDidRead(() => this.wasRead.fire(project));
    return project;
  }
}
