import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import { STATE_FOLDER } from '../core/formats/layout.ts';
import { redact } from '../core/secrets.ts';
import { messageOf } from '../core/text.ts';
import type { Integrity } from '../harness/review/review.ts';
import { acceptHandovers } from '../node/editor-link.ts';
import { locate, type Locations } from '../node/locations.ts';
import { describeChanges } from '../protocol/changes.ts';
import type { StatusView } from '../protocol/views.ts';
import type { Outline } from '../worker/outline.ts';
import { askInDialog } from './cards/dialog.ts';
import { inTurn } from './in-turn.ts';
import { reportingErrors } from './messages.ts';
import { StateWatcher } from './state-watcher.ts';
import type { Harness, WorkerThread } from './worker-thread.ts';

/** One workspace folder, with its status kept current by file events. Nothing polls. */
export class OpenProject implements vscode.Disposable {
  readonly locations: Locations;
  readonly harness: Harness;
  /** Undefined until the first reading. */
  outline: Outline | undefined;
  /** Whether the files are as attested. It follows each reading, so that it never holds one up. */
  integrity: Integrity | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly wasRead = new vscode.EventEmitter<void>();
  /** After every reading, for views that show more than the outline. */
  readonly onDidRead = this.wasRead.event;
  private readonly stateWatcher: StateWatcher;
  private stopAcceptingHandovers: (() => void) | undefined;
  private disposed = false;
  readonly folder: vscode.WorkspaceFolder;
  private readonly log: vscode.LogOutputChannel;

  constructor(folder: vscode.WorkspaceFolder, log: vscode.LogOutputChannel, worker: WorkerThread) {
    this.folder = folder;
    this.log = log;
    this.locations = locate(folder.uri.fsPath, process.env);
    this.harness = worker.harnessOf(this.locations.project);
    this.stateWatcher = new StateWatcher(folder, this.locations, () => void this.refresh());
    void this.refresh();
  }

  /** Names the folder in a command's argument or a saved panel. */
  get key(): string {
    return this.folder.uri.toString();
  }

  get isGoverned(): boolean {
    return existsSync(this.locations.state);
  }

  get status(): StatusView | undefined {
    return this.outline?.status;
  }

  readonly refresh = inTurn(async (): Promise<StatusView> => {
    const outline = await this.read().catch((error: unknown) => outlineOfFault(error, this.outline?.runId));
    if (JSON.stringify(outline) !== JSON.stringify(this.outline) && !this.disposed) {
      const changes = describeChanges(this.status, outline.status);
      for (const line of changes) this.log.info(`${this.folder.name}: ${redact(line)}`);
      if (!this.outline) performance.mark('rstack/read');
      this.outline = outline;
      this.changed.fire();
    }
    this.wasRead.fire();
    return outline.status;
  });

  showIntegrity(integrity: Integrity | undefined): void {
    this.integrity = integrity;
    this.changed.fire();
  }

  dispose(): void {
    this.disposed = true;
    this.stopAcceptingHandovers?.();
    vscode.Disposable.from(this.changed, this.wasRead, this.stateWatcher).dispose();
  }

  /** The watchers come first, so that no change is missed. A run that was not yet watched is read once more. */
  private async read(): Promise<Outline> {
    const watchedRun = this.outline?.runId;
    if (!this.disposed) {
      if (this.isGoverned) this.stopAcceptingHandovers ??= this.acceptHandovers();
      this.stateWatcher.follow(watchedRun);
    }
    const outline = await this.harness.readOutline();
    if (outline.runId !== watchedRun && !this.disposed) void this.refresh();
    return outline;
  }

  /** Takes requests over from terminals. */
  private acceptHandovers(): () => void {
    return acceptHandovers(this.locations.vault, (handover) =>
      reportingErrors(this.log, () => askInDialog(this, handover)),
    );
  }
}

function outlineOfFault(error: unknown, runId: string | undefined): Outline {
  const text = messageOf(error);
  const status: StatusView = {
    run: undefined,
    next: { kind: 'repair', text },
    requests: [],
    declined: [],
    problems: [text],
    faults: [{ file: STATE_FOLDER, message: text }],
  };
  return { runId, status, artifacts: [], hasGuardedHost: false };
}
