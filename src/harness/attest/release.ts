import { accountOf } from '../../core/attest/account.ts';
import { ATTESTATIONS_FOLDER, RELEASE_ATTESTATION } from '../../core/attest/names.ts';
import { sha256 } from '../../core/digest.ts';
import { runFile } from '../../core/formats/layout.ts';
import { HARNESS_STAGES } from '../../core/formats/stage-formats.ts';
import { stageArtifact } from '../../core/run/stages.ts';
import type { Ports } from '../ports.ts';
import type { RunDraft } from '../state/run-draft.ts';
import { approvedFiles } from './approved.ts';
import { loadAudit, stateAfter } from './load.ts';
import { HARNESS, runFileDigests, writeAttestation } from './record.ts';

/**
 * Closes a finished run's evidence: it names every other envelope, so that none can be dropped or swapped for an
 * older one, and the files that people approved.
 * @param added The envelope of a recheck, which makes this the release's second issue.
 */
export function attestRelease(ports: Ports, draft: RunDraft, added: string[] = []): void {
  const { run, tx } = draft;
  const { folder, attestations } = loadAudit(ports, run, stateAfter(ports, tx), added);
  const earlier = attestations.filter(({ kind }) => kind !== 'release');
  const reports = HARNESS_STAGES.map(stageArtifact);
  // The final check may write a report anew. One that a verdict has just attested needs no second record.
  const attested = new Set(earlier.flatMap(({ envelope }) => envelope.subject.files.map(({ sha256 }) => sha256)));
  const rewritten = reports.filter((path) => {
    const content = tx.state.written(runFile(run.id, path));
    return content !== undefined && !attested.has(sha256(content));
  });
  const previous = attestations.find(({ kind, sound }) => kind === 'release' && sound)?.envelope.subject.files ?? [];
  const files = [
    ...runFileDigests(
      { ports, draft },
      earlier.map(({ name }) => `${ATTESTATIONS_FOLDER}/${name}`),
    ),
    ...runFileDigests({ ports, draft }, rewritten, { keep: true }),
    ...previous.filter(({ path }) => added.length && reports.some((report) => path === `${folder}/${report}`)),
    ...approvedFiles(ports, run)
      .filter(({ record, sha256 }) => run.digestsOf(record.artifact).includes(sha256))
      .map(({ path, sha256 }) => ({ path, sha256 })),
  ];
  writeAttestation(
    { ports, draft },
    {
      name: RELEASE_ATTESTATION,
      kind: 'release',
      subject: { task_id: null, commit: earlier.at(-1)?.envelope.subject.commit ?? null, files },
      producer: HARNESS,
      predicate: accountOf(run),
    },
  );
}
