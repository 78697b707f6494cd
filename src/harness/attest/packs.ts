// Attesting and verifying are always on. These packs make RStack act on them unasked.
import { receiptFile } from '../../core/attest/names.ts';
import { isRefusal } from '../../core/refusal.ts';
import { tasksOf, type Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import { changeRun } from '../state/change.ts';
import { issueReceipt } from './receipt.ts';
import { verifyRun } from './verify.ts';

/** The attestations pack: a finished run leaves its receipt, ready to commit, or an event that says why not. */
export async function leaveReceipt(ports: Ports, run: Run): Promise<void> {
  if (!run.settings.packs.includes('attestations')) return;
  const issued = await issueReceipt(ports, run.id);
  if (isRefusal(issued) && issued.code === 'unfinished') return;
  await changeRun(ports, run.id, (draft) => {
    if (isRefusal(issued)) {
      draft.event('receipt_failed', { reason: issued.reason });
    } else {
      draft.tx.state.write(receiptFile(run.id), issued.json);
      draft.event('receipt_written', { files: issued.receipt.files.length });
    }
  });
}

/** The drift-detection pack: the files of passed tasks that have since changed with no record. */
export async function findDrift(ports: Ports, run: Run): Promise<string[]> {
  const hasPassed = tasksOf(run).some(({ status }) => status === 'PASS');
  if (!hasPassed || !run.settings.packs.includes('drift-detection')) return [];
  const verified = await verifyRun(ports, run.id);
  const drifted = isRefusal(verified) ? [] : verified.files.filter(({ state }) => state === 'drifted');
  return [...new Set(drifted.map(({ file }) => file.path))];
}
