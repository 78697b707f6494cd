import { createHmac, timingSafeEqual } from 'node:crypto';
import type { ApprovalRecord } from '../formats/approvals.schema.ts';

/** Who may approve, and what proves it. */
export interface Authority {
  /** Empty means anyone. */
  managers: readonly string[];
  signingKey: string | undefined;
  distrustsTools: boolean;
}

export function isManager({ managers }: Authority, ...names: (string | null | undefined)[]): boolean {
  const given = names.map((name) => name?.trim().toLowerCase());
  return !managers.length || managers.some((manager) => given.includes(manager.trim().toLowerCase()));
}

export function signatureOf(record: ApprovalRecord, key: string): string {
  const { artifact, status, run_id = '', id, timestamp, approver, artifact_sha256 = '' } = record;
  const message = JSON.stringify([
    'rstack-approval-v1',
    artifact,
    status,
    run_id,
    id,
    timestamp,
    approver,
    artifact_sha256,
  ]);
  return createHmac('sha256', key).update(message).digest('hex');
}

export function faultOfAuthority(
  record: ApprovalRecord,
  authority: Authority,
): { check: string; reason: string } | undefined {
  if (authority.signingKey && !sameText(record.sig ?? '', signatureOf(record, authority.signingKey))) {
    return { check: 'approval_signature_valid', reason: 'it is not signed with RSTACK_APPROVAL_SIGNING_KEY' };
  }
  if (!isManager(authority, record.approver, record.actor?.email)) {
    return { check: 'approval_by_manager', reason: `${record.approver} is not one of the policy's managers` };
  }
  if (authority.distrustsTools && (record.actor?.via ?? 'tool') === 'tool') {
    return { check: 'approval_principal_authenticated', reason: 'it came from a tool call' };
  }
  return undefined;
}

function sameText(a: string, b: string): boolean {
  const [left, right] = [Buffer.from(a), Buffer.from(b)];
  return left.length === right.length && timingSafeEqual(left, right);
}
