import type { ApprovalRecord } from '../../core/formats/approvals.schema.ts';
import type { Refusal } from '../../core/refusal.ts';
import { explainFindings, type Ledger } from '../../core/approvals/audit.ts';
import { standingOfSubject } from '../../core/approvals/standing.ts';
import type { Run } from '../../core/run/run.ts';
import type { Request, Section } from '../../core/formats/requests.schema.ts';
import type { Identity, Ports } from '../ports.ts';
import type { Change } from '../state/change.ts';
import type { Project } from '../state/project.ts';
import type { Progress } from '../validation/test-runs.ts';

/** One kind of thing that needs a person. */
export interface RequestKind {
  kind: string;
  /** Requests that follow from the state. A kind without this has only those given to `Change.raise`. */
  derive?: (project: Project, ports: Ports) => Request[];
  /** Acts on a person's answer, inside the transaction that checked its digest. It may refuse before it writes. */
  settle:
    | ((change: Change, request: Request, answer: Answer) => void)
    | ((change: Change, request: Request, answer: Answer) => Refusal | undefined);
  /** What follows from the answer and is too slow for the lock, such as restoring files. Runs after the commit. */
  followUp?: (ports: Ports, request: Request, answer: Answer, progress: Progress) => Promise<void>;
}

export interface Answer {
  approved: boolean;
  comments: string | undefined;
  /** The person chose the request's second way to approve. */
  alternative?: boolean;
  /** The only three ways that a person's consent reaches us. */
  channel: 'card' | 'dialog' | 'terminal';
  person: Identity;
}

/** Writes the answer to the run's ledger, bound to the digest in `binding`. */
export function recordAnswer(
  { draft }: Change,
  { artifact }: Request,
  { approved, comments, channel, person }: Answer,
  binding: Pick<ApprovalRecord, 'artifact_sha256' | 'subject_sha256' | 'files'>,
): void {
  if (!draft) throw new Error(`${artifact} belongs to a run, and none is selected.`);
  const status = approved ? 'APPROVED' : 'REJECTED';
  const actor = { ...person, via: channel };
  draft.recordApproval({ artifact, status, approver: person.name, comments, actor, ...binding });
  draft.event('approval_gate', { artifact, status, channel });
}

export function recordAnswerOnSubject(change: Change, request: Request, answer: Answer): void {
  recordAnswer(change, request, answer, { subject_sha256: request.digest });
}

/** The ledger's part of a request about something that is no file: whether it was rejected, and what the audit found. */
export function ledgerFacts(
  { ledger }: Run,
  artifact: string,
  digest: string,
): { rejected: Request['rejected']; audit: Section[] } {
  const { state, record } = standingOfSubject(ledger, artifact, digest);
  return {
    rejected: state === 'rejected' ? { comments: record.comments } : undefined,
    audit: auditSections(ledger, artifact),
  };
}

export function auditSections(ledger: Ledger, artifact: string): Section[] {
  const body = explainFindings(ledger, artifact);
  return body ? [{ heading: 'Earlier approvals do not count', form: 'text', body }] : [];
}
