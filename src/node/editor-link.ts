// An open editor has a folder in the vault. A terminal hands a request over by putting a file there, and the editor
// removes the file once its dialog has closed.
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { handoverFormat } from '#formats';
import { readJson } from '../core/formats/reading.ts';
import type { Handover } from './editor-link.schema.ts';
import { openFolder } from './folder.ts';
import { makePrivateFolder } from './locations.ts';
import { isAlive } from './processes.ts';
import { renameOver } from './rename.ts';

const EDITORS = 'editors';

/** For the editor. Returns the function that stops it. */
export function acceptHandovers(vault: string, show: (handover: Handover) => Promise<void>): () => void {
  const inbox = openFolder(join(vault, EDITORS, String(process.pid)));
  const showing = new Set<string>();
  makePrivateFolder(inbox.root);
  const watcher = fs.watch(inbox.root, () => {
    for (const name of inbox.list('.').filter((each) => each.endsWith('.json') && !showing.has(each))) {
      const reading = readJson(name, inbox.read(name), { format: handoverFormat });
      if (reading.state !== 'valid') continue;
      showing.add(name);
      void show(reading.value).finally(() => {
        fs.rmSync(join(inbox.root, name), { force: true });
        showing.delete(name);
      });
    }
  });
  return () => {
    watcher.close();
    fs.rmSync(inbox.root, { recursive: true, force: true });
  };
}

/** The process id of an editor that has the project open. */
export function findEditor(vault: string): number | undefined {
  return openFolder(vault).list(EDITORS).map(Number).filter(Number.isInteger).findLast(isAlive);
}

/** For the terminal. Resolves when the dialog has closed or the editor has gone. */
export async function handOver(vault: string, editor: number, handover: Handover, signal: AbortSignal): Promise<void> {
  const file = join(vault, EDITORS, String(editor), `${process.pid}.json`);
  fs.writeFileSync(`${file}.new`, JSON.stringify(handover));
  renameOver(`${file}.new`, file);
  while (fs.existsSync(file) && isAlive(editor) && !signal.aborted) await sleep(100);
  fs.rmSync(file, { force: true });
}
