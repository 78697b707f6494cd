import { Type, type Static } from 'typebox';
import { nullableString, oneOf } from './parts.schema.ts';

export type ApprovalRecord = Static<typeof ApprovalRecord>;
export const ApprovalRecord = Type.Object({
  id: Type.String({ pattern: '\\S' }),
  artifact: Type.String(),
  status: oneOf(['APPROVED', 'REJECTED', 'PENDING', 'CONSUMED']),
  approver: Type.String({ pattern: '\\S' }),
  timestamp: Type.String(),
  comments: Type.Optional(Type.String()),
  run_id: Type.Optional(Type.String()),
  artifact_sha256: Type.Optional(Type.String({ description: 'Digest of the file that the person saw.' })),
  subject_sha256: Type.Optional(Type.String({ description: 'Digest of all that was shown.' })),
  files: Type.Optional(
    Type.Record(Type.String(), Type.String(), { description: "Digests by path in the run's folder." }),
  ),
  sig: Type.Optional(Type.String({ description: 'HMAC-SHA256 under RSTACK_APPROVAL_SIGNING_KEY.' })),
  restarts_history: Type.Optional(
    Type.Boolean({ description: 'A person was shown that the history before it is unsound.' }),
  ),
  source: Type.Optional(Type.String()),
  actor: Type.Optional(
    Type.Object({
      name: Type.Optional(Type.String()),
      email: Type.Optional(nullableString()),
      via: Type.Optional(Type.String({ description: 'The channel that carried the answer.' })),
      tokenVerified: Type.Optional(Type.Boolean()),
    }),
  ),
});

/** Records are audited one by one, so that a bad one closes its own gate and no other. */
export const UnauditedLedger = Type.Array(Type.Unknown());
