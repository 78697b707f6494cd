import { runFile } from '../core/formats/layout.ts';
import { document, section } from '../core/markdown.ts';
import { redact } from '../core/secrets.ts';
import { clipStart } from '../core/text.ts';
import type { Ports } from '../harness/ports.ts';
import { changeRun } from '../harness/state/change.ts';
import { readText } from '../harness/state/files.ts';

const FILE = 'attachments.md';
const LONGEST = 24_000;

/** Keeps what the person attached with the run, so that it outlives the chat. */
export async function saveAttachments(ports: Ports, runId: string, text: string): Promise<void> {
  if (!text) return;
  await changeRun(ports, runId, (draft) => {
    const earlier = readText(ports.store.state, runFile(runId, FILE)) ?? '';
    if (!earlier.includes(redact(text))) draft.write(FILE, document(earlier.trim(), redact(text)));
  });
}

export function attachmentsSection(ports: Ports, runId: string): string {
  return section(
    'Attached by the person',
    clipStart(readText(ports.store.state, runFile(runId, FILE))?.trim() ?? '', LONGEST),
  );
}
