import { sha256 } from '../digest.ts';
import type { ApprovalRecord } from '../formats/approvals.schema.ts';
import type { Ledger } from './audit.ts';

/** What the ledger says of a subject as it is now. `changed`: the last answer was given to other bytes. */
export type Standing =
  { state: 'approved' | 'rejected' | 'changed'; record: ApprovalRecord } | { state: 'unanswered'; record?: undefined };

/** The standing of a gate on files, or of a plain sign-off. Records of other implementations name the first file only. */
export function standingOfFiles(ledger: Ledger, artifact: string, digests: readonly string[]): Standing {
  const all = digestOfAll(digests);
  return standing(
    ledger,
    artifact,
    (record) => record.artifact_sha256 === digests[0] && (record.subject_sha256 ?? all) === all,
  );
}

/** Of one file, that file's own digest. */
export function digestOfAll(digests: readonly string[]): string {
  return digests.length === 1 ? digests.join() : sha256(digests.join());
}

/** The standing of a question about something that is no file, such as a diff or a command. */
export function standingOfSubject(ledger: Ledger, artifact: string, digest: string): Standing {
  return standing(ledger, artifact, (record) => record.subject_sha256 === digest);
}

function standing(ledger: Ledger, artifact: string, covers: (record: ApprovalRecord) => boolean): Standing {
  const record = ledger.latest.get(artifact);
  if (record?.status !== 'APPROVED' && record?.status !== 'REJECTED') return { state: 'unanswered' };
  if (!covers(record)) return { state: 'changed', record };
  return { state: record.status === 'APPROVED' ? 'approved' : 'rejected', record };
}
