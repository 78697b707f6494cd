import { OUTSIDE_EDITS } from '../../core/approvals/names.ts';
import { recordAnswerOnSubject, type RequestKind } from './kind.ts';

/** The final check's question. Either answer lets that check end. */
export const outsideEdits: RequestKind = {
  kind: OUTSIDE_EDITS,
  settle: recordAnswerOnSubject,
  async followUp(ports, { runId }, _, progress) {
    await (await import('../validation/final.ts')).finishRun(ports, runId, progress);
  },
};
