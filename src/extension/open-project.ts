import { existsSync, watch } from 'node:fs';
import * as vscode from 'vscode';
import { STATE_FOLDER } from '../core/formats/layout.ts';
import { redact } from '../core/secrets.ts';
import { messageOf } from '../core/text.ts';
import { isAskFile } from '../harness/guard/asks.ts';
import type { Integrity } from '../harness/review/review.ts';
import { readStatus } from '../harness/status.ts';
import { acceptHandovers } from '../node/editor-link.ts';
import { openPorts, type NodePorts } from '../node/ports.ts';
import { LAST_COMMIT } from '../node/store/journal.ts';
import { describeChanges } from '../protocol/changes.ts';
import type { StatusView } from '../protocol/views.ts';
import { askInDialog } from './cards/dialog.ts';
import { showLongRead } from './long-read.ts';
import { reportingErrors } from './messages.ts';
import { StateWatcher } from './state-watcher.ts';

/** One workspace folder, with its status kept current by file events. Nothing polls. */
export class OpenProject implements vscode.Disposable {
  readonly ports: NodePorts;
  /** Undefined until the first reading. */
  status: StatusView | undefined;
  /** Whether the files are as attested. It follows each reading, so that it never holds one up. */
  integrity: Integrity | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly wasRead = new vscode.EventEmitter<void>();
  /** After every reading, for views that show more than the status. */
  readonly onDidRead = this.wasRead.event;
  private readonly disposables: vscode.Disposable[] = [this.changed, this.wasRead];
  private latestReading: Promise<unknown> = Promise.resolve();
  private queuedReading: Promise<StatusView> | undefined;
  private readonly stateWatcher: StateWatcher;
  private linked = false;

  constructor(
    readonly folder: vscode.WorkspaceFolder,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.ports = Object.assign(openPorts(folder.uri.fsPath), { showLongRead });
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(folder, '{.rstack,.rstack/**}'),
    );
    const onFileEvent = ({ path }: vscode.Uri) => /\.lock$|\/\.staging/.test(path) || void this.refresh();
    for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) event(onFileEvent);
    this.stateWatcher = new StateWatcher(this.ports, () => void this.refresh());
    this.disposables.push(watcher, this.stateWatcher);
    void this.refresh();
  }

  /** Names the folder in a command's argument or a saved panel. */
  get key(): string {
    return this.folder.uri.toString();
  }

  get isGoverned(): boolean {
    return existsSync(this.ports.locations.state);
  }

  /** One reading at a time; calls that arrive meanwhile share the next. */
  refresh(): Promise<StatusView> {
    this.latestReading = this.queuedReading ??= this.latestReading.then(async () => {
      this.queuedReading = undefined;
      const status = await this.read();
      if (JSON.stringify(status) !== JSON.stringify(this.status)) {
        for (const line of describeChanges(this.status, status)) this.log.info(`${this.folder.name}: ${redact(line)}`);
        this.status = status;
        this.changed.fire();
      }
      this.wasRead.fire();
      return status;
    });
    return this.queuedReading;
  }

  showIntegrity(integrity: Integrity | undefined): void {
    this.integrity = integrity;
    this.changed.fire();
  }

  dispose(): void {
    vscode.Disposable.from(...this.disposables).dispose();
  }

  private async read(): Promise<StatusView> {
    try {
      if (!this.linked && this.isGoverned) this.linkToVault();
      this.stateWatcher.follow();
      return await readStatus(this.ports);
    } catch (error) {
      const text = messageOf(error);
      return {
        run: undefined,
        next: { kind: 'repair', text },
        requests: [],
        declined: [],
        problems: [text],
        faults: [{ file: STATE_FOLDER, message: text }],
      };
    }
  }

  /** Hears of every commit and stopped call at once, whichever process made it, and takes requests over from terminals. */
  private linkToVault(): void {
    const { vault } = this.ports.locations;
    const stopAccepting = acceptHandovers(vault, (handover) =>
      reportingErrors(this.log, () => askInDialog(this.ports, handover)),
    );
    const commits = watch(vault, (_, name) => (name === LAST_COMMIT || isAskFile(name ?? '')) && void this.refresh());
    commits.on('error', (error) => this.log.error(error));
    this.disposables.push({ dispose: stopAccepting }, { dispose: () => commits.close() });
    this.linked = true;
  }
}
