import { watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import type * as vscode from 'vscode';
import { runFile, STATE_FOLDER } from '../core/formats/layout.ts';
import { isAskFile } from '../harness/guard/asks.ts';
import { unlessAbsent } from '../node/folder.ts';
import type { Locations } from '../node/locations.ts';
import { findRepository } from '../node/snapshots/repository.ts';
import { LAST_COMMIT } from '../node/store/journal.ts';
import { watchFiles } from './watch-files.ts';

/** Saving a file empties it first, and a card should not show that moment. */
const SETTLE_MS = 100;

/**
 * Hears of whatever may change a project's status. The editor's watcher is deaf for seconds after start-up, and to
 * the private store, so the folders that matter most are also watched directly.
 */
export class StateWatcher implements vscode.Disposable {
  private readonly throughEditor: vscode.Disposable;
  private direct: FSWatcher[] = [];
  private settling: NodeJS.Timeout | undefined;
  private readonly locations: Locations;
  private readonly onChange: () => void;

  constructor(folder: vscode.WorkspaceFolder, locations: Locations, onChange: () => void) {
    this.locations = locations;
    this.onChange = onChange;
    this.throughEditor = watchFiles(folder, `{${STATE_FOLDER},${STATE_FOLDER}/**}`, ({ path }) => {
      if (!/\.lock$|\/\.staging/.test(path)) onChange();
    });
  }

  /** Call it before each reading, since the current run, or its folder, may be a new one. */
  follow(runId: string | undefined): void {
    const { project, state, vault } = this.locations;
    const ofRun = runId ? [join(state, runFile(runId, '.')), findRepository(project)?.gitDir ?? []].flat() : [];
    const watchers = [
      ...this.watch(vault, (name) => (name === LAST_COMMIT || isAskFile(name)) && this.onChange()),
      ...[state, ...ofRun].flatMap((folder) => this.watch(folder, (name) => this.onStateFile(name))),
    ];
    this.stopDirect();
    this.direct = watchers;
  }

  dispose(): void {
    this.stopDirect();
    this.throughEditor.dispose();
  }

  private onStateFile(name: string): void {
    if (name === 'events.jsonl') this.onChange();
    if (!/\.(json|md)$|^HEAD$/.test(name)) return;
    clearTimeout(this.settling);
    this.settling = setTimeout(this.onChange, SETTLE_MS);
  }

  private watch(folder: string, onName: (name: string) => unknown): FSWatcher[] {
    const watcher = unlessAbsent(() => watch(folder, (_, name) => onName(name ?? '')));
    // Windows reports a deleted folder as an error, which is a change like any other.
    return watcher ? [watcher.on('error', this.onChange)] : [];
  }

  private stopDirect(): void {
    clearTimeout(this.settling);
    for (const watcher of this.direct) watcher.close();
  }
}
