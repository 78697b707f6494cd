import { GITIGNORE } from '../../core/formats/layout.ts';
import { idOf, isEpisode, signEntry } from '../../core/memory/entry.ts';
import { findInjection, scrub } from '../../core/memory/screen.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { clip } from '../../core/text.ts';
import type { Ports } from '../ports.ts';
import { viewOf, type MemoryView } from './browse.ts';
import { DEFAULT_MEMORY_SETTINGS, keepProjectId, keyFor, ledgersOf, recordRetraction, type Scope } from './ledgers.ts';
import { recall } from './recall.ts';

const LONGEST_LEARNING = 600;
const ANY_MATCH = { ...DEFAULT_MEMORY_SETTINGS, minScore: 0 };

export function newMemoryId(ports: Ports, prefix: string): string {
  return `${prefix}_${ports.newId().replaceAll('-', '').slice(0, 12)}`;
}

/** Keeps a note for later runs. One that is already kept is returned as it is. */
export async function addLearning(
  ports: Ports,
  { text, author, scope = 'project' }: { text: string; author: string; scope?: Scope },
): Promise<MemoryView | Refusal> {
  const injection = findInjection(text);
  if (injection) {
    return refuse(
      'injection_rejected',
      `Nothing was kept: "${injection}" reads as an order to a later agent. State a fact.`,
    );
  }
  const learning = scrub(text, Infinity);
  if (!learning || learning.length > LONGEST_LEARNING) {
    return refuse('bad_learning', `Nothing was kept: a learning is one fact of 1 to ${LONGEST_LEARNING} characters.`);
  }
  const alike = await recall(ports, { query: learning, limit: 10, settings: ANY_MATCH });
  const same = alike.find(
    (found) => found.scope === scope && !isEpisode(found.entry) && found.entry.learning === learning,
  );
  if (same) return viewOf(same);

  const entry = { learning_id: newMemoryId(ports, 'ln'), learning, author: scrub(author, 60), created_at: ports.now() };
  const { learnings, learningCopies, globalLearnings } = ledgersOf(ports);
  const ledger = scope === 'global' ? globalLearnings : learnings;
  const signed = signEntry(entry, keyFor(ports, ledger));
  if (scope === 'global') {
    ledger.folder.append(ledger.path, signed);
  } else {
    await ports.store.transact((tx) => {
      if (ports.store.state.size('.gitignore') === undefined) tx.state.write('.gitignore', GITIGNORE);
      keepProjectId(ports, tx);
      tx.state.append(ledger.path, signed);
    });
    learningCopies.folder.append(learningCopies.path, signed);
  }
  return viewOf({ entry, scope });
}

/** The entry is never recalled again, in any clone. Its line stays in the ledger. */
export async function retractMemory(
  ports: Ports,
  { id, reason }: { id: string; reason?: string },
): Promise<MemoryView | Refusal> {
  const [found] = await recall(ports, { limit: 1, settings: ANY_MATCH, accept: (entry) => idOf(entry) === id });
  if (!found) {
    return refuse(
      'unknown_memory',
      `${clip(id, 80)} is not in memory, or is retracted. \`rstack memory\` lists the ids.`,
    );
  }
  recordRetraction(ports, id, reason && scrub(reason, 400));
  return viewOf(found);
}
