import { watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import type * as vscode from 'vscode';
import { runFile } from '../core/formats/layout.ts';
import type { Ports } from '../harness/ports.ts';
import { selectRun } from '../harness/state/select-run.ts';
import { unlessAbsent } from '../node/folder.ts';
import { findRepository } from '../node/snapshots/repository.ts';

/** Saving a file empties it first, and a card should not show that moment. */
const SETTLE_MS = 100;

/** Watches the settings, the run's own files and the branch. The editor's watcher is deaf for seconds after start-up. */
export class StateWatcher implements vscode.Disposable {
  private watchers: FSWatcher[] = [];
  private settling: NodeJS.Timeout | undefined;

  constructor(
    private readonly ports: Ports,
    private readonly onChange: () => void,
  ) {}

  /** Call it before each reading, since the current run, or its folder, may be a new one. */
  follow(): void {
    const { root } = this.ports.store.state;
    const runId = selectRun(this.ports, undefined);
    const gitDir = findRepository(this.ports.project.root)?.gitDir;
    const folders = runId ? [root, join(root, runFile(runId, '.')), ...(gitDir ? [gitDir] : [])] : [root];
    const listener = (_: string, name: string | null) => {
      if (name === 'events.jsonl') this.onChange();
      if (!/\.(json|md)$|^HEAD$/.test(name ?? '')) return;
      clearTimeout(this.settling);
      this.settling = setTimeout(this.onChange, SETTLE_MS);
    };
    const watchers = folders.flatMap((folder) => unlessAbsent(() => watch(folder, listener)) ?? []);
    // Windows reports a deleted folder as an error, which is a change like any other.
    for (const watcher of watchers) watcher.on('error', this.onChange);
    this.dispose();
    this.watchers = watchers;
  }

  dispose(): void {
    clearTimeout(this.settling);
    for (const watcher of this.watchers) watcher.close();
  }
}
