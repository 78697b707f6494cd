/** As git writes them: a plain file, an executable one and a link. */
export const FILE_MODES = ['100644', '100755', '120000'] as const;
export type FileMode = (typeof FILE_MODES)[number];

export const ATTESTATION_SCHEMA = 'rstack.dev/attestation/v1alpha1';

export const PREDICATE_TYPES = {
  builder: 'rstack.dev/builder-contract/v1alpha1',
  validator: 'rstack.dev/validator-contract/v1alpha1',
  release: 'rstack.dev/release-readiness/v1alpha1',
} as const;

export type AttestationKind = keyof typeof PREDICATE_TYPES;

export const STATEMENT_TYPE = 'https://in-toto.io/Statement/v1';
export const PAYLOAD_TYPE = 'application/vnd.in-toto+json';
export const RECEIPT_TYPE = 'https://rstack.dev/receipt/v1';
