import { RELEASE_GATE } from '../../core/approvals/names.ts';
import { toJson } from '../../core/formats/reading.ts';
import { releaseReport } from '../../core/run/release-report.ts';
import { attestRelease } from '../attest/release.ts';
import type { Ports } from '../ports.ts';
import { saveMetrics } from '../report/metrics-file.ts';
import type { RunDraft } from './run-draft.ts';
import { latestVerdict } from './verdicts.ts';

/** What a run leaves behind in the transaction that makes it DONE. */
const ON_DONE: readonly ((ports: Ports, draft: RunDraft) => void)[] = [
  attestRelease,
  (_, draft) => draft.event('run_completed'),
];

/** Saves a run's changes, with what the milestones that they reach call for. */
export function saveRun(ports: Ports, draft: RunDraft): void {
  const { run } = draft;
  if (draft.justPassedAll && run.plan?.lane !== 'quick') {
    draft.write(RELEASE_GATE, toJson(releaseReport(run, (taskId) => latestVerdict(ports, run.id, taskId, draft.tx))));
  }
  if (draft.settleStatus()) for (const record of ON_DONE) record(ports, draft);
  saveMetrics(ports, draft);
  draft.save();
}
