import * as vscode from 'vscode';
import { messageOf } from '../../core/text.ts';
import type { Integrity } from '../../harness/review/review.ts';
import { inTurn } from '../in-turn.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { watchFiles } from '../watch-files.ts';

const DRIFTED = Object.assign(
  new vscode.FileDecoration('≠', 'Drifted from what RStack recorded', new vscode.ThemeColor('list.errorForeground')),
  { propagate: true },
);

/** Keeps each project's `integrity` current, and marks drifted files in the Explorer and on their tabs. */
export function registerDrift({ projects, log }: Services): vscode.Disposable {
  const watches = new Map<OpenProject, DriftWatch>();
  const changed = new vscode.EventEmitter<vscode.Uri[]>();
  const drifted = () => [...watches.values()].flatMap((watch) => watch.drifted);
  let marked = new Set<string>();

  function remark(): void {
    const before = [...marked].map((path) => vscode.Uri.file(path));
    marked = new Set(drifted().map(({ fsPath }) => fsPath));
    // The editor marks a folder only once it has asked about a file inside, so each is named.
    changed.fire([...before, ...drifted()]);
    void vscode.commands.executeCommand('setContext', 'rstack.drifted', [...marked]);
  }

  function follow(): void {
    for (const [project, watch] of watches) {
      if (projects.all.includes(project)) continue;
      watch.dispose();
      watches.delete(project);
    }
    for (const project of projects.all) {
      if (!watches.has(project)) watches.set(project, new DriftWatch(project, log, remark));
    }
  }

  follow();
  return vscode.Disposable.from(
    changed,
    projects.onDidChange(follow),
    vscode.window.registerFileDecorationProvider({
      onDidChangeFileDecorations: changed.event,
      provideFileDecoration: (uri) => (uri.scheme === 'file' && marked.has(uri.fsPath) ? DRIFTED : undefined),
    }),
    { dispose: () => watches.forEach((watch) => watch.dispose()) },
  );
}

/** Verifies after each reading of the project, and asks for a reading when an attested file is touched. */
class DriftWatch implements vscode.Disposable {
  private readonly listener: vscode.Disposable;
  private watcher: vscode.Disposable | undefined;
  /** Attested files and their folders: when a folder is deleted or moved, only the folder is reported. */
  private watched = new Set<string>();
  private disposed = false;
  private readonly project: OpenProject;
  private readonly log: vscode.LogOutputChannel;
  private readonly onChange: () => void;

  constructor(project: OpenProject, log: vscode.LogOutputChannel, onChange: () => void) {
    this.project = project;
    this.log = log;
    this.onChange = onChange;
    const verifySoon = inTurn(() => this.verify());
    this.listener = project.onDidRead(verifySoon);
    void verifySoon();
  }

  get drifted(): vscode.Uri[] {
    return (this.project.integrity?.drifted ?? []).map(({ path }) => this.uriOf(path));
  }

  dispose(): void {
    this.disposed = true;
    this.listener.dispose();
    this.watcher?.dispose();
  }

  private async verify(): Promise<void> {
    const { harness, status } = this.project;
    try {
      this.show(status?.run && (await harness.readIntegrity()));
    } catch (error) {
      const finding = messageOf(error);
      this.log.error(finding);
      this.show({ tone: 'bad', headline: 'Not verified', findings: [finding], drifted: [], sources: [] });
    }
  }

  private show(integrity: Integrity | undefined): void {
    if (this.disposed || JSON.stringify(integrity) === JSON.stringify(this.project.integrity)) return;
    const withFolders = (path: string) => path.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));
    this.watched = new Set(integrity?.sources.flatMap(withFolders).map((path) => this.uriOf(path).fsPath));
    if (this.watched.size) this.watcher ??= this.watch();
    this.project.showIntegrity(integrity);
    this.onChange();
  }

  private watch(): vscode.Disposable {
    return watchFiles(this.project.folder, '**/*', ({ fsPath }) => this.watched.has(fsPath) && this.project.refresh());
  }

  private uriOf(path: string): vscode.Uri {
    return vscode.Uri.joinPath(this.project.folder.uri, path);
  }
}
