import { Type, type Static } from 'typebox';
import { nullableString, oneOf, strings } from '../formats/parts.schema.ts';
import { FILE_MODES, PAYLOAD_TYPE, RECEIPT_TYPE, STATEMENT_TYPE } from './vocabulary.ts';

const digest = (description?: string) => Type.String({ pattern: '^[0-9a-f]{64}$', description });
const base64 = () => Type.String({ pattern: '^[A-Za-z0-9+/_-]+={0,2}$' });

export type SignedAnswer = Static<typeof signedAnswer>;
const signedAnswer = Type.Object({
  artifact: Type.String(),
  status: Type.String(),
  approver: Type.String(),
  timestamp: Type.String(),
  channel: Type.Optional(Type.String()),
  sha256: Type.Optional(Type.String({ description: 'Of what the person was shown.' })),
  files: Type.Optional(
    Type.Record(Type.String(), Type.String(), { description: 'Digests, where a gate covers files.' }),
  ),
  comments: Type.Optional(Type.String()),
});

export type ObservedTests = Static<typeof ObservedTests>;
export const ObservedTests = Type.Object({
  command: Type.String(),
  exit_code: Type.Union([Type.Integer(), Type.Null()]),
  duration_ms: Type.Optional(Type.Number()),
  counts: Type.Optional(Type.Object({ passed: Type.Integer(), failed: Type.Integer(), skipped: Type.Integer() })),
});

const account = {
  run_id: Type.String(),
  goal: Type.String(),
  lane: Type.Optional(Type.String()),
  mode: Type.String(),
  approvals: Type.Array(signedAnswer, { description: 'Answers at the gates, rejections too.' }),
  overrides: Type.Array(signedAnswer, { description: 'Answers to requests for an exception.' }),
};

/** The predicate of the release-readiness attestation. */
export type ReleaseAccount = Static<typeof ReleaseAccount>;
export const ReleaseAccount = Type.Object({ ...account, status: Type.Literal('PASS') });

export type ReceiptFile = Static<typeof receiptFile>;
const receiptFile = Type.Object({
  path: Type.String(),
  change: oneOf(['added', 'modified', 'deleted']),
  sha256: Type.Optional(digest()),
  text_sha256: Type.Optional(digest('Of a text file with LF line endings.')),
  mode: Type.Optional(oneOf(FILE_MODES)),
  commit: Type.Optional(
    Type.String({ pattern: '^[0-9a-f]{40,64}$', description: 'Of a submodule, in place of a digest.' }),
  ),
  task_id: Type.String({ description: 'The task or recheck that attested these bytes.' }),
});

export type ReceiptTask = Static<typeof receiptTask>;
const receiptTask = Type.Object({
  id: Type.String(),
  title: Type.String(),
  status: Type.String(),
  attempts: Type.Integer(),
  producer: Type.Optional(Type.String({ description: 'Who the builder says it is.' })),
  tests: Type.Optional(ObservedTests),
  checks: Type.Array(
    Type.Object({ name: Type.String(), status: Type.String(), basis: Type.String(), evidence: Type.String() }),
  ),
});

export type Receipt = Static<typeof receipt>;
const receipt = Type.Object({
  ...account,
  status: Type.String(),
  completed_at: Type.String(),
  commit: nullableString(),
  rstack_version: Type.String(),
  tasks: Type.Array(receiptTask),
  files: Type.Array(receiptFile),
  gaps: strings({ description: 'What traceability could not link.' }),
});

export type ReceiptStatement = Static<typeof ReceiptStatement>;
export const ReceiptStatement = Type.Object({
  _type: Type.Literal(STATEMENT_TYPE),
  subject: Type.Array(Type.Object({ name: Type.String(), digest: Type.Object({ sha256: digest() }) }), { minItems: 1 }),
  predicateType: Type.Literal(RECEIPT_TYPE),
  predicate: receipt,
});

export type DsseEnvelope = Static<typeof DsseEnvelope>;
export const DsseEnvelope = Type.Object({
  payloadType: Type.Literal(PAYLOAD_TYPE),
  payload: base64(),
  signatures: Type.Array(Type.Object({ keyid: Type.Optional(Type.String()), sig: base64() }), { maxItems: 32 }),
});
