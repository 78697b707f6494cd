/** The user's Ed25519 key. All but `exists` make it on first use. The private half never leaves the port. */
export interface Keys {
  exists(): boolean;
  /** SPKI, as PEM. */
  publicKey(): string;
  sign(message: Uint8Array): Uint8Array;
  /** An HMAC key, in hex, derived for one purpose. It tells nothing of the signing key or of another purpose's. */
  secret(purpose: 'attestation' | 'memory'): string;
}
