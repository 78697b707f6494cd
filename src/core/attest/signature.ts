import { createHmac, timingSafeEqual } from 'node:crypto';
import { clip } from '../text.ts';
import type { AttestationEnvelope } from './attestation.schema.ts';

const LOCAL_SIGNATURE = 'local-dev-signature';

type Unsigned = Omit<AttestationEnvelope, 'signature'>;

/** Keys sorted by code unit at every depth, and no white space. The value must be what `JSON.parse` gives. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const members = value as Record<string, unknown>;
  const pair = (key: string) => `${JSON.stringify(key)}:${canonicalJson(members[key])}`;
  return `{${Object.keys(members).sort().map(pair).join(',')}}`;
}

export function signAttestation(unsigned: Unsigned, secret: string): AttestationEnvelope {
  return { ...unsigned, signature: { type: LOCAL_SIGNATURE, value: hmac(unsigned, secret) } };
}

export function isUnsigned({ signature }: AttestationEnvelope): boolean {
  return signature.type === 'unsigned';
}

/** Why a signature cannot be accepted, or undefined when it can. */
export function signatureObjection(
  envelope: AttestationEnvelope,
  { secrets, required }: { secrets: readonly string[]; required: boolean },
): string | undefined {
  const { signature, ...unsigned } = envelope;
  if (Object.keys(signature).length > 2) return 'Its signature has members that nothing signs';
  if (isUnsigned(envelope)) {
    return required || signature.value ? 'It should be signed, and its signature has been stripped' : undefined;
  }
  if (signature.type !== LOCAL_SIGNATURE) {
    return `Its signature is of the unknown type "${clip(signature.type, 80)}", so it is not verified`;
  }
  if (!secrets.length) return 'Its signature is not verified: there is no key here. Set RSTACK_ATTESTATION_KEY';
  const given = Buffer.from(signature.value);
  const matches = secrets
    .map((secret) => Buffer.from(hmac(unsigned, secret)))
    .some((wanted) => wanted.length === given.length && timingSafeEqual(wanted, given));
  return matches ? undefined : 'Its signature does not match: it was altered, or signed with another key';
}

function hmac(unsigned: Unsigned, secret: string): string {
  // What is signed is the envelope as it is stored, where undefined members are gone.
  const stored: unknown = JSON.parse(JSON.stringify(unsigned));
  return createHmac('sha256', secret).update(canonicalJson(stored)).digest('hex');
}
