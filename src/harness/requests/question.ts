import type { Question } from '../../core/checks/check.ts';
import { sha256 } from '../../core/digest.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { recordAnswerOnSubject, type RequestKind } from './kind.ts';

/** What a check could not settle. The next validation finds the answer in the ledger. */
export const question: RequestKind = { kind: 'question', settle: recordAnswerOnSubject };

export function questionRequest(runId: string, taskId: string, asked: Question): Request {
  const { artifact, title, reason, sections, subject, labels } = asked;
  return {
    kind: question.kind,
    artifact,
    runId,
    taskId,
    blocking: true,
    title,
    reason,
    sections,
    digest: sha256(subject),
    labels,
  };
}
