import type { AttestationKind } from './vocabulary.ts';

export const ATTESTATIONS_FOLDER = 'attestations';
const SUFFIX = '.attestation.json';
export const RELEASE_ATTESTATION = `release-readiness${SUFFIX}`;
export const RECHECK_REQUEST = 'recheck';

/** What a file's name promises. The envelope inside must agree. */
export interface Slot {
  name: string;
  kind: AttestationKind | undefined;
  taskId: string | undefined;
}

export function attestationName(taskId: string, kind: 'builder' | 'validator'): string {
  return `${taskId}.${kind}${SUFFIX}`;
}

export function attestationNames(taskId: string): string[] {
  return [attestationName(taskId, 'builder'), attestationName(taskId, 'validator')];
}

/** Undefined for a file that is no attestation. */
export function slotOf(name: string): Slot | undefined {
  if (name === RELEASE_ATTESTATION) return { name, kind: 'release', taskId: undefined };
  if (!name.endsWith(SUFFIX)) return undefined;
  const [, taskId, kind] = /^(.+)\.(builder|validator)$/.exec(name.slice(0, -SUFFIX.length)) ?? [];
  return { name, kind: kind as Slot['kind'], taskId };
}

/** A recheck is attested like a task, under an id that is in no plan. */
export const recheckId = (count: number): string => `${RECHECK_REQUEST}-${count}`;
export const isRecheckId = (id: string | undefined): boolean => /^recheck-\d+$/.test(id ?? '');

/** From the state folder. Unlike runs, receipts are committed. */
export function receiptFile(runId: string): string {
  return `receipts/${runId}.json`;
}
