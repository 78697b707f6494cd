import { Type, type Static } from '@sinclair/typebox';
import { PROFILES } from '../run/vocabulary.ts';
import { oneOf, strings } from './parts.schema.ts';

const limit = () => Type.Integer({ minimum: 1 });

export type Guardrails = Static<typeof Guardrails>;
export const Guardrails = Type.Object({
  maxTaskAttempts: limit(),
  maxDestructiveTaskAttempts: limit(),
  maxToolCallsPerTask: limit(),
  maxMessagesPerTask: limit(),
  requireBuilderContract: Type.Boolean(),
  requireValidatorContract: Type.Boolean(),
  requireEvidenceForPass: Type.Boolean(),
  requireUserApprovalForDestructiveActions: Type.Boolean(),
  requireUserApprovalForPublishDeployOrForcePush: Type.Boolean(),
});

export type Config = Static<typeof Config>;
export const Config = Type.Object({
  profile: Type.Optional(oneOf(PROFILES)),
  guardrails: Type.Optional(Type.Partial(Guardrails)),
  sandbox: Type.Optional(
    Type.Object({
      command: Type.Optional(Type.String({ pattern: '\\S', description: 'The test command.' })),
      timeout_ms: Type.Optional(Type.Integer({ minimum: 1, maximum: 600_000 })),
    }),
  ),
});

export type Policy = Static<typeof Policy>;
export const Policy = Type.Object({
  required_approvals: Type.Optional(Type.Record(Type.String(), strings())),
  required_stage_approvals: Type.Optional(Type.Record(Type.String(), strings())),
  approvals: Type.Optional(Type.Object({ every_stage: Type.Optional(Type.Boolean()) })),
  enforce_in_express: Type.Optional(Type.Boolean()),
  allow_express: Type.Optional(Type.Boolean()),
});
