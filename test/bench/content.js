// Seeded content for projects with a history.
import { signEntry } from '../../src/core/memory/entry.ts';
import { keyFor, ledgersOf } from '../../src/harness/memory/ledgers.ts';
import { writeFiles } from '../support/scratch.js';

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const asLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A few words are common and most are rare, as in real text. */
export const words = (count) => times(count, () => `w${Math.floor(5000 ** random())}x`).join(' ');

/** Tool calls alternate with their results, which are the long lines of a real ledger. */
export function toolTraffic(count) {
  const ts = new Date().toISOString();
  const event = (n) =>
    n % 2
      ? { type: 'tool_result', isError: random() < 0.03, summary: words(Math.ceil(random() * 100)) }
      : { type: 'tool_call', input: { command: `npm test -- ${words(1)}` } };
  return asLines(times(count, (n) => ({ ts, tool: 'Bash', host: 'generic', ...event(n) })));
}

/** Answers about design notes, two for each on average. */
export function approvalRecords(count, runId) {
  const start = Date.now() - count * 1000;
  return times(count, (n) => ({
    id: `app-${n}`,
    artifact: `design-note-${Math.floor((random() * count) / 2)}.md`,
    status: random() < 0.85 ? 'APPROVED' : 'REJECTED',
    approver: 'Tester',
    timestamp: new Date(start + n * 1000).toISOString(),
    comments: words(10),
    run_id: runId,
  }));
}

export function fillMemory({ ports }, count) {
  const { episodes, globalEpisodes } = ledgersOf(ports);
  const key = keyFor(ports, episodes);
  const episode = (n) => ({
    episode_id: `ep_${n}`,
    project_slug: episodes.realm,
    run_id: `run-${n}`,
    task_id: '001-change',
    stage_ids: [],
    task: words(12),
    approach: words(40),
    notes: [words(15), words(15)],
    failures: [],
    files_modified: [words(2)],
    outcome: 'PASS',
    validator_status: 'PASS',
    quality_score: 0.9,
    evidence_paths: [],
    created_at: ports.now(),
  });
  const lines = asLines(times(count, (n) => signEntry(episode(n), key)));
  for (const { folder, path } of [episodes, globalEpisodes]) writeFiles(folder.root, { [path]: lines });
}
