import { RECHECK_REQUEST } from '../../core/attest/names.ts';
import type { FileStanding } from '../../core/attest/standing.ts';
import { sha256 } from '../../core/digest.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { HARNESS_STAGES } from '../../core/formats/stage-formats.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import { stageArtifact } from '../../core/run/stages.ts';
import { plural } from '../../core/text.ts';
import type { Ports } from '../ports.ts';
import { showPairs } from '../review/sections.ts';
import { changeRun } from '../state/change.ts';
import { verifyRun, type Verification } from './verify.ts';

export interface Drift {
  /** Each path once, as the newest attestation has it. */
  files: FileStanding[];
  /** Of the paths with their attested and present digests. */
  digest: string;
}

/** The drift that a person may take on. RStack's own records can only be put back, never attested anew. */
export function recheckable({ run, folder, findings, files: standings }: Verification): Drift | Refusal {
  const drifted = standings.filter(({ state }) => state === 'drifted');
  const records = ['tasks/', 'attestations/', ...HARNESS_STAGES.map(stageArtifact)];
  const record = drifted.find(({ file }) => records.some((path) => file.path.startsWith(`${folder}/${path}`)));
  if (!drifted.length) return refuse('no_drift', 'Nothing has drifted, so there is nothing to check again.');
  if (!run.plan?.lane) return refuse('foreign_run', 'Another tool attested this run, so only it can attest anew.');
  if (record) {
    return refuse('record_drifted', `${record.file.path} is RStack's own record. Put it back from its diff first.`);
  }
  if (findings.length > drifted.length) {
    return refuse('unverified', 'There are findings other than drift, or a task is still open. Settle those first.');
  }
  const files = [...new Map(drifted.map((standing) => [standing.file.path, standing])).values()];
  const subject = files.map(({ file, present, presentMode }) => [file.path, file.sha256, present, presentMode]);
  return { files, digest: sha256(JSON.stringify([run.id, subject])) };
}

/** Asks a person whether drifted files should be tested and attested as they are now. Anyone may ask. */
export async function askToRecheck(ports: Ports, runId?: string): Promise<Request | Refusal> {
  const verified = await verifyRun(ports, runId);
  if (isRefusal(verified)) return verified;
  const drift = recheckable(verified);
  if (isRefusal(drift)) return drift;

  const pairs = drift.files.map(({ file, attested, present }) => ({
    label: file.path,
    before: { path: file.path, sha256: file.sha256 ?? undefined, tree: file.change && attested.envelope.subject.tree },
    after: { path: file.path, sha256: present },
  }));
  const sections = await showPairs(ports, verified.folder, pairs);
  const unshown = pairs.slice(sections.length).map(({ label }) => label);
  if (unshown.length)
    sections.push({ heading: 'Also, shown in the review panel', form: 'code', body: unshown.join('\n') });

  const request: Request = {
    kind: RECHECK_REQUEST,
    artifact: RECHECK_REQUEST,
    runId: verified.run.id,
    title: 'Check drifted work again',
    reason: `${plural(pairs.length, 'file')} changed after being attested. RStack will run the tests again and, if they pass, attest these edits.`,
    sections,
    digest: drift.digest,
    labels: { approve: 'Test and Attest', reject: 'Leave Drifted' },
  };
  return changeRun(ports, request.runId, (_, change) => {
    change.raise(request);
    return request;
  });
}
