// A transaction first stages its files, then renames the journal into place. That rename is the commit: before it a
// crash leaves nothing, and after it the next caller finishes the steps.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { journalFormat } from '#formats';
import { describeProblem, readJson } from '../../core/formats/reading.ts';
import type { Folder, Transaction, Writer } from '../../harness/ports.ts';
import { durably, type Batch } from './durably.ts';
import type { Journal } from './store.schema.ts';
import { renameOver } from '../rename.ts';

export type Areas = Record<'state' | 'vault', Folder>;
type Area = keyof Areas;

export const JOURNAL = 'journal.json';
/** The last journal, renamed. It changes with every commit, so readers and watchers can tell that one happened. */
export const LAST_COMMIT = 'journal.done';
const STAGING = '.staging';

type Intent = { area: Area; path: string } & (
  { step: 'replace'; content: string | Uint8Array } | { step: 'append'; text: string } | { step: 'remove' }
);

/** Collects a transaction's writes in memory. A later write to a path takes the place of an earlier one. */
export function beginTransaction(): { tx: Transaction; intents: Map<string, Intent> } {
  const intents = new Map<string, Intent>();
  const writer = (area: Area): Writer => ({
    write: (path, content) => intents.set(`${area}/${path}`, { area, path, step: 'replace', content }),
    remove: (path) => intents.set(`${area}/${path}`, { area, path, step: 'remove' }),
    written(path) {
      const intent = intents.get(`${area}/${path}`);
      return intent?.step === 'replace' ? intent.content : undefined;
    },
    append(path, record) {
      const earlier = intents.get(`${area}/${path}`);
      const text = `${earlier?.step === 'append' ? earlier.text : ''}${JSON.stringify(record)}\n`;
      intents.set(`${area}/${path}`, { area, path, step: 'append', text });
    },
  });
  return { tx: { state: writer('state'), vault: writer('vault') }, intents };
}

export async function commit(areas: Areas, intents: Iterable<Intent>, assertHeld: () => void): Promise<void> {
  // Deciding and staging each take a while, and the editor's other work should not wait for both.
  await new Promise(setImmediate);
  let journal: Journal;
  try {
    const staged = join(areas.vault.root, STAGING, JOURNAL);
    journal = await durably((batch) => {
      const steps = [...intents].map((intent, index) => stage(batch, areas, intent, String(index)));
      batch.write(staged, JSON.stringify(steps), 'w');
      return steps;
    });
    assertHeld();
    renameOver(staged, join(areas.vault.root, JOURNAL));
  } catch (error) {
    // Staged files would otherwise keep a full disk full.
    assertHeld();
    for (const { root } of Object.values(areas)) fs.rmSync(join(root, STAGING), { recursive: true, force: true });
    throw error;
  }
  await durably((batch) => batch.syncFolder(areas.vault.root));
  await finish(areas, journal);
}

/** Finishes a transaction that was committed and then interrupted. */
export async function recover(areas: Areas): Promise<void> {
  const reading = readJson(join(areas.vault.root, JOURNAL), areas.vault.read(JOURNAL), { format: journalFormat });
  if (reading.state === 'unreadable') throw new Error(describeProblem(reading.problem));
  if (reading.state === 'valid') await finish(areas, reading.value);
}

function stage(batch: Batch, areas: Areas, intent: Intent, name: string): Journal[number] {
  const { area, path } = intent;
  const folder = areas[area];
  if (intent.step === 'remove') return intent;
  if (intent.step === 'append') return { ...intent, offset: folder.size(path) ?? 0 };
  const staged = `${STAGING}/${name}`;
  batch.write(join(folder.root, staged), intent.content, 'w');
  return { area, path, step: 'replace', staged };
}

async function finish(areas: Areas, journal: Journal): Promise<void> {
  await durably((batch) => apply(batch, areas, journal));
  renameOver(join(areas.vault.root, JOURNAL), join(areas.vault.root, LAST_COMMIT));
}

function apply(batch: Batch, areas: Areas, journal: Journal): void {
  const touched = new Set<string>();
  for (const entry of journal) {
    const folder = areas[entry.area];
    const target = join(folder.root, entry.path);
    if (entry.step === 'append') {
      appendOnce(batch, folder, entry);
    } else if (entry.step === 'remove') {
      fs.rmSync(target, { force: true, recursive: true });
    } else if (folder.size(entry.staged) !== undefined) {
      fs.mkdirSync(dirname(target), { recursive: true });
      renameOver(join(folder.root, entry.staged), target);
      touched.add(dirname(target));
    }
  }
  for (const folder of touched) batch.syncFolder(folder);
}

/** Writes only what an interrupted append left out, and never joins a record to a torn line. */
function appendOnce(
  batch: Batch,
  folder: Folder,
  { path, text, offset }: { path: string; text: string; offset: number },
): void {
  const wanted = Buffer.from(text);
  const size = folder.size(path) ?? 0;
  const since = Buffer.from(folder.readRange(path, offset, size));
  if (since.includes(wanted)) return;
  const endsTorn = size > 0 && folder.readRange(path, size - 1, 1)[0] !== 0x0a;
  const ours = since[0] === 0x0a ? since.subarray(1) : since;
  const resumes = ours.length > 0 && wanted.subarray(0, ours.length).equals(ours);
  batch.write(join(folder.root, path), resumes ? wanted.subarray(ours.length) : `${endsTorn ? '\n' : ''}${text}`, 'a');
}
