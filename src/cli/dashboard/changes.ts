import { watch, type FSWatcher } from 'node:fs';
import { dirname, join } from 'node:path';
import { runFile, RUNS_FOLDER } from '../../core/formats/layout.ts';
import { selectRun } from '../../harness/state/select-run.ts';
import { unlessAbsent } from '../../node/folder.ts';
import type { NodePorts } from '../../node/ports.ts';

/** A transaction moves several files within this time. */
const SETTLE_MS = 15;
const BOOKKEEPING = /\.lock$|\.reap$|^\.staging$/;

/**
 * Calls back after a change to the settings, the list of runs or the current run, and returns the function that stops
 * it. It watches a handful of folders however long the history is, and follows them as they appear.
 */
export function watchChanges(ports: NodePorts, onChange: () => void): () => void {
  const { state, vault } = ports.locations;
  let watchers: FSWatcher[] = [];
  let settling: NodeJS.Timeout | undefined;

  const changed = (_?: unknown, name?: string | null) => {
    if (BOOKKEEPING.test(name ?? '')) return;
    settling ??= setTimeout(() => {
      settling = undefined;
      follow();
      onChange();
    }, SETTLE_MS);
  };

  function follow(): void {
    const before = watchers;
    const folders = [state, join(state, RUNS_FOLDER), vault, ...currentRunFolder(ports)];
    watchers = [
      unlessAbsent(() => watch(dirname(state), (_, name) => join(dirname(state), name ?? '') === state && changed())),
      ...folders.map((folder) => unlessAbsent(() => watch(folder, changed))),
    ].flatMap((watcher) => watcher?.on('error', changed) ?? []);
    for (const watcher of before) watcher.close();
  }

  follow();
  return () => {
    clearTimeout(settling);
    for (const watcher of watchers) watcher.close();
  };
}

function currentRunFolder(ports: NodePorts): string[] {
  // Without RSTACK_RUN_ID, which throws once its run has gone. Commits to any run still show in the vault.
  const runId = selectRun({ ...ports, env: {} }, undefined);
  return runId ? [join(ports.locations.state, runFile(runId, '.'))] : [];
}
