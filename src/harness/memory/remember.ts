import { signEntry } from '../../core/memory/entry.ts';
import { episodeFrom } from '../../core/memory/episode.ts';
import { isRefusal } from '../../core/refusal.ts';
import { messageOf } from '../../core/text.ts';
import { latestVerdict } from '../state/verdicts.ts';
import type { Judged } from '../validation/record.ts';
import { newMemoryId } from './curate.ts';
import { DEFAULT_MEMORY_SETTINGS, keepProjectId, keyFor, ledgersOf, readMemorySettings } from './ledgers.ts';

/** The only way that an episode is written. A fault in memory is logged, and never costs the verdict. */
export function rememberVerdict(judged: Judged): void {
  const { ports, draft, attempt, verdict } = judged;
  const settings = readMemorySettings(ports);
  const { writePolicy } = isRefusal(settings) ? DEFAULT_MEMORY_SETTINGS : settings;
  const facts = { task_id: attempt.task.id, write_policy: writePolicy };
  const trusted = verdict.status === 'PASS';
  try {
    const outcome =
      trusted || writePolicy === 'validation-attempts' ? writeEpisode(judged) : { reason: 'The task did not pass.' };
    if ('reason' in outcome) draft.event('episode_memory_skipped_untrusted', { ...facts, ...outcome });
    else draft.event('episode_memory_written', { ...facts, ...outcome, trusted });
  } catch (error) {
    draft.event('episode_memory_write_failed', { ...facts, error: messageOf(error) });
  }
}

function writeEpisode({ ports, draft, attempt, verdict }: Judged): { episode_id: string } | { reason: string } {
  const { run, task, contract, changes } = attempt;
  if (contract.state !== 'valid') return { reason: 'There is no builder contract.' };
  const { episodes, globalEpisodes } = ledgersOf(ports);
  const episode = episodeFrom({
    id: newMemoryId(ports, 'ep'),
    project: episodes.realm,
    now: draft.now,
    run,
    task,
    contract: contract.value,
    files: changes.map(({ path }) => path),
    verdict,
    earlier: latestVerdict(ports, run.id, task.id),
  });
  if ('injection' in episode) return { reason: `It holds what looks like a prompt injection: "${episode.injection}".` };

  const signed = signEntry(episode, keyFor(ports, episodes));
  keepProjectId(ports, draft.tx);
  draft.tx.state.append(episodes.path, signed);
  globalEpisodes.folder.append(globalEpisodes.path, signed);
  return { episode_id: episode.episode_id };
}
