// Git ignores a run's folder, so `git clean` removes it. The vault keeps a copy to restore it from.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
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
      // What is left of a removed run must not take the place of its copy.
      if (!fs.existsSync(join(state, runFile(runId, 'manifest.json')))) return;
      const paths = new Set([...filesOf(state, runId), ...filesOf(copies, runId)]);
      // The seal has the governing files, as they were accepted.
      for (const path of paths) if (!isGoverningRunFile(path)) mirror(`${state}/${path}`, `${copies}/${path}`);
    },
  };
}

function filesOf(root: string, runId: string): string[] {
  const within = (folder: string): string[] =>
    (unlessAbsent(() => fs.readdirSync(`${root}/${folder}`, { withFileTypes: true })) ?? []).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (/\.(lock|reap)$/.test(path)) return [];
      return entry.isDirectory() ? within(path) : entry.isFile() ? [path] : [];
    });
  return within(`${RUNS_FOLDER}/${runId}`);
}

function mirror(from: string, to: string): void {
  const source = unlessAbsent(() => fs.lstatSync(from, { throwIfNoEntry: false }));
  if (source?.isFile()) unlessAbsent(() => copyIfChanged(from, to, source));
  else fs.rmSync(to, { force: true, recursive: true });
}

function copyIfChanged(from: string, to: string, source: fs.Stats): void {
  const copy = fs.statSync(to, { throwIfNoEntry: false });
  if (copy?.size === source.size && copy.ctimeMs > source.ctimeMs) return;
  const isLedger = from.endsWith('.jsonl');
  if (isLedger && copy && extendCopy(from, to, copy.size, source.size)) return;
  if (!isLedger && source.size > LARGEST_COPIED_BYTES) return;
  if (!copy) fs.mkdirSync(dirname(to), { recursive: true });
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
