import { RECHECK_REQUEST } from '../../core/attest/names.ts';
import { isRefusal } from '../../core/refusal.ts';
import { recordAnswerOnSubject, type RequestKind } from '../requests/kind.ts';

/** Taking on edits that were made after the work was attested. */
export const recheck: RequestKind = {
  kind: RECHECK_REQUEST,
  settle: recordAnswerOnSubject,
  async followUp(ports, request, { approved }, progress) {
    if (!approved) return;
    const { recheckDrift } = await import('./recheck.ts');
    const outcome = await recheckDrift(ports, request, progress);
    if (isRefusal(outcome)) throw new Error(outcome.reason);
  },
};
