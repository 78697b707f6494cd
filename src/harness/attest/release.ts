import { accountOf } from '../../core/attest/account.ts';
import { ATTESTATIONS_FOLDER, RELEASE_ATTESTATION } from '../../core/attest/names.ts';
import { runFile } from '../../core/formats/layout.ts';
import { STAGE_IDS, stageArtifact } from '../../core/run/stages.ts';
import type { Ports } from '../ports.ts';
import type { RunDraft } from '../state/run-draft.ts';
import { approvedFiles } from './approved.ts';
import { loadAudit, stateAfter } from './load.ts';
import { HARNESS, runFileDigests, writeAttestation } from './record.ts';

/**
 * Closes a finished run's evidence: it names every other envelope, so that none can be dropped or swapped for an
 * older one, and the files that people approved.
 * @param added An envelope that this transaction wrote for no task.
 */
export function attestRelease(ports: Ports, draft: RunDraft, added: string[] = []): void {
  const { run, tx } = draft;
  const earlier = loadAudit(ports, run, stateAfter(ports, tx), added).attestations.filter(
    ({ kind }) => kind !== 'release',
  );
  const rewritten = STAGE_IDS.map(stageArtifact).filter(
    (path) => tx.state.written(runFile(run.id, path)) !== undefined,
  );
  const files = [
    ...runFileDigests(
      { ports, draft },
      earlier.map(({ name }) => `${ATTESTATIONS_FOLDER}/${name}`),
    ),
    ...runFileDigests({ ports, draft }, rewritten, { keep: true }),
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
