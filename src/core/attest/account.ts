import type { ApprovalRecord } from '../formats/approvals.schema.ts';
import type { Run } from '../run/run.ts';
import { redact } from '../secrets.ts';
import { clip } from '../text.ts';
import type { ReleaseAccount, SignedAnswer } from './receipt.schema.ts';

/** A receipt is committed and published, so free text goes into it short and without secrets. */
export function forPublishing(text: string, limit = 500): string {
  return clip(redact(text), limit);
}

/** What people asked for and agreed to in a finished run. */
export function accountOf({ id, manifest, plan, ledger }: Run): ReleaseAccount {
  const answers = ledger.answers.filter(({ status }) => status === 'APPROVED' || status === 'REJECTED');
  // A gate is bound to a file or to nothing. Every other request asks for an exception, and is bound to its subject.
  const isGate = (record: ApprovalRecord) =>
    record.artifact_sha256 !== undefined || record.subject_sha256 === undefined;
  return {
    run_id: id,
    status: 'PASS',
    goal: forPublishing(manifest.goal, 4000),
    lane: plan?.lane,
    mode: manifest.mode,
    approvals: answers.filter(isGate).map(signedAnswer),
    overrides: answers.filter((answer) => !isGate(answer)).map(signedAnswer),
  };
}

function signedAnswer(record: ApprovalRecord): SignedAnswer {
  const { artifact, status, approver, timestamp, actor, comments } = record;
  const sha256 = record.artifact_sha256 ?? record.subject_sha256;
  return {
    artifact,
    status,
    approver,
    timestamp,
    channel: actor?.via,
    sha256,
    files: record.files,
    comments: comments && forPublishing(comments),
  };
}
