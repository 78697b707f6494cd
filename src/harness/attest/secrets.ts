import type { Ports } from '../ports.ts';

/** A key that is set lets other machines and other RStack implementations check the same attestations. */
export function sharedSecret({ env }: Ports): string | undefined {
  return env.RSTACK_ATTESTATION_KEY?.trim() || undefined;
}

export function signingSecret(ports: Ports): string {
  return sharedSecret(ports) ?? ports.keys.secret('attestation');
}

/** Verifying never makes a key. */
export function verifyingSecrets(ports: Ports): string[] {
  const own = ports.keys.exists() ? ports.keys.secret('attestation') : undefined;
  return [sharedSecret(ports), own].filter((secret) => secret !== undefined);
}
