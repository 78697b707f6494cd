import type { ApprovalRecord } from '../formats/approvals.schema.ts';
import type { Ledger } from './audit.ts';

/** What the ledger says of a subject as it is now. `changed`: the last answer was given to other bytes. */
export type Standing =
  { state: 'approved' | 'rejected' | 'changed'; record: ApprovalRecord } | { state: 'unanswered'; record?: undefined };

/** The standing of a gate on a file, or of a plain sign-off when `digest` is undefined. */
export function standingOfFile(ledger: Ledger, artifact: string, digest: string | undefined): Standing {
  return standing(ledger, artifact, (record) => record.artifact_sha256 === digest);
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
