import { createHash, createPublicKey, verify, type KeyObject } from 'node:crypto';
import type { DsseEnvelope } from './receipt.schema.ts';
import { PAYLOAD_TYPE } from './vocabulary.ts';

export interface PublicKey {
  /** The OpenSSH fingerprint, which is also the key id that cosign works out. */
  id: string;
  key: KeyObject;
}

/** Every public key in a PEM text. Throws unless there is one, and all are Ed25519. */
export function parsePublicKeys(pem: string, name: string): PublicKey[] {
  if (pem.includes('PRIVATE KEY-----')) {
    throw new Error(`${name} holds a private key. Give the public one, which \`rstack key\` prints.`);
  }
  const blocks = pem.match(/-----BEGIN PUBLIC KEY-----[^-]+-----END PUBLIC KEY-----/g);
  if (!blocks) throw new Error(`${name} holds no public key. \`rstack key\` prints one.`);
  return blocks.map((block) => {
    let key: KeyObject;
    try {
      key = createPublicKey(block);
    } catch (cause) {
      throw new Error(`${name} holds a damaged public key.`, { cause });
    }
    if (key.asymmetricKeyType !== 'ed25519') throw new Error(`${name} holds a key that is not Ed25519.`);
    return { id: fingerprint(key), key };
  });
}

export function signEnvelope(
  payload: string,
  signer: { publicKey: () => string; sign: (message: Uint8Array) => Uint8Array },
): DsseEnvelope {
  const bytes = Buffer.from(payload);
  const keyid = fingerprint(createPublicKey(signer.publicKey()));
  const sig = Buffer.from(signer.sign(preAuthEncoding(bytes))).toString('base64');
  return { payloadType: PAYLOAD_TYPE, payload: bytes.toString('base64'), signatures: [{ keyid, sig }] };
}

/** The payload and the trusted key that signed it, or why there is none. */
export function openEnvelope(
  { payload: encoded, signatures }: DsseEnvelope,
  trusted: readonly PublicKey[],
): { payload: Uint8Array; signer: string } | { objection: string } {
  const payload = Buffer.from(encoded, 'base64');
  const message = preAuthEncoding(payload);
  const signer = trusted.find(({ id, key }) =>
    signatures.some(({ keyid, sig }) => (keyid || id) === id && verify(null, message, key, Buffer.from(sig, 'base64'))),
  );
  if (signer) return { payload, signer: signer.id };
  if (!signatures.length) return { objection: 'Its signature has been stripped' };
  return signatures.some(({ keyid }) => trusted.some(({ id }) => id === keyid))
    ? { objection: 'Its signature does not match: it was altered after it was signed' }
    : { objection: 'No trusted key signed it' };
}

function preAuthEncoding(payload: Uint8Array): Uint8Array {
  return Buffer.concat([Buffer.from(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `), payload]);
}

function fingerprint(key: KeyObject): string {
  const point = Buffer.from(key.export({ format: 'jwk' }).x ?? '', 'base64url');
  const hash = createHash('sha256').update('\0\0\0\x0bssh-ed25519\0\0\0\x20').update(point);
  return `SHA256:${hash.digest('base64').replace(/=+$/, '')}`;
}
