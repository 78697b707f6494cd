// Git ignores a run's folder, so `git clean` removes it. The vault keeps a copy to restore it from.
import fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { isGoverningRunFile } from '../core/formats/governing.ts';
import { runFile, RUNS_FOLDER } from '../core/formats/layout.ts';
import { COPIES_FOLDER, type RunCopies } from '../harness/seal/ports.ts';
import { openFolder, unlessAbsent } from './folder.ts';
import type { Locations } from './locations.ts';

const LARGEST_COPIED_BYTES = 32 << 20;

export function openRunCopies({ state, vault }: Locations): RunCopies {
  const copies = join(vault, COPIES_FOLDER);
  return {
    ids: () => openFolder(copies).list(RUNS_FOLDER),
    files: (runId) => filesOf(copies, runId),
    update(runId) {
      const present = new Set(filesOf(state, runId));
      // What is left of a removed run must not take the place of its copy.
      if (!present.has(runFile(runId, 'manifest.json'))) return;
      // The seal has the governing files, as they were accepted.
      for (const path of present)
        if (!isGoverningRunFile(path)) unlessAbsent(() => copyIfChanged(join(state, path), join(copies, path)));
      for (const path of filesOf(copies, runId)) if (!present.has(path)) fs.rmSync(join(copies, path), { force: true });
    },
  };
}

function filesOf(root: string, runId: string): string[] {
  const folder = join(root, runFile(runId, '.'));
  return (unlessAbsent(() => fs.readdirSync(folder, { recursive: true, withFileTypes: true })) ?? [])
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)).replaceAll('\\', '/'))
    .filter((path) => !/\.(lock|reap)(\/|$)/.test(path));
}

function copyIfChanged(from: string, to: string): void {
  const [source, copy] = [fs.statSync(from), fs.statSync(to, { throwIfNoEntry: false })];
  if (copy?.size === source.size && copy.ctimeMs > source.ctimeMs) return;
  const isLedger = from.endsWith('.jsonl');
  if (isLedger && copy && extendCopy(from, to, copy.size, source.size)) return;
  if (!isLedger && source.size > LARGEST_COPIED_BYTES) return;
  fs.mkdirSync(dirname(to), { recursive: true });
  fs.copyFileSync(from, to);
}

/** Copies only what a ledger has gained, so that cost does not grow with history. False if it was rewritten. */
function extendCopy(from: string, to: string, copied: number, size: number): boolean {
  const start = Math.max(0, copied - 256);
  const tail = Buffer.from(openFolder(from).readRange('', start, Math.max(0, size - start)));
  if (!tail.subarray(0, copied - start).equals(openFolder(to).readRange('', start, copied - start))) return false;
  const file = fs.openSync(to, 'r+');
  try {
    // At a position, so that two processes which copy at once write the same bytes.
    fs.writeSync(file, tail, 0, tail.length, start);
  } finally {
    fs.closeSync(file);
  }
  return true;
}
