import type { Request } from '../../core/formats/requests.schema.ts';
import type { Identity, Ports } from '../ports.ts';
import type { Change } from '../state/change.ts';
import type { Project } from '../state/project.ts';

/** One kind of thing that needs a person. */
export interface RequestKind {
  kind: string;
  /** Requests that follow from the state. A kind without this has only those given to `Change.raise`. */
  derive?: (project: Project, ports: Ports) => Request[];
  /** Acts on a person's answer, inside the transaction that checked its digest. */
  settle: (change: Change, request: Request, answer: Answer) => void;
  /** What follows from the answer and is too slow for the lock, such as restoring files. Runs after the commit. */
  followUp?: (ports: Ports, request: Request, answer: Answer) => Promise<void>;
}

export interface Answer {
  approved: boolean;
  comments: string | undefined;
  /** The only three ways that a person's consent reaches us. */
  channel: 'card' | 'dialog' | 'terminal';
  person: Identity;
}

/** Writes the answer to the run's ledger, bound to the digest in `binding`. */
export function recordAnswer(
  { draft }: Change,
  { artifact }: Request,
  { approved, comments, channel, person }: Answer,
  binding: { artifact_sha256: string | undefined } | { subject_sha256: string },
): void {
  if (!draft) throw new Error(`${artifact} belongs to a run, and none is selected.`);
  const status = approved ? 'APPROVED' : 'REJECTED';
  const actor = { name: person.name, via: channel };
  draft.recordApproval({ artifact, status, approver: person.name, comments, actor, ...binding });
  draft.event('approval_gate', { artifact, status, channel });
}

export const recordAnswerOnSubject: RequestKind['settle'] = (change, request, answer) =>
  recordAnswer(change, request, answer, { subject_sha256: request.digest });
