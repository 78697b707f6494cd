import { Type, type Static, type TSchema } from 'typebox';
import { nullableString, oneOf } from '../formats/parts.schema.ts';
import { ATTESTATION_SCHEMA, FILE_MODES, PREDICATE_TYPES } from './vocabulary.ts';

const optionalText = () => Type.Optional(nullableString());

export type AttestedFile = Static<typeof AttestedFile>;
export const AttestedFile = Type.Object({
  path: Type.String({ description: 'Relative to the project.' }),
  sha256: optionalText(),
  change: Type.Optional(
    oneOf(['added', 'modified', 'deleted'], { description: 'Set on source files. A deleted one must stay absent.' }),
  ),
  mode: Type.Optional(oneOf(FILE_MODES, { description: 'Of a source file, where the file system has modes.' })),
  before_sha256: Type.Optional(Type.String({ description: 'Of the file before the task.' })),
});

const envelope = <T extends TSchema>(predicateType: T) =>
  Type.Object({
    schema: Type.Literal(ATTESTATION_SCHEMA),
    subject: Type.Object({
      run_id: Type.String(),
      task_id: optionalText(),
      commit: optionalText(),
      tree: Type.Optional(Type.String({ description: 'The private snapshot that holds the source files.' })),
      base_tree: Type.Optional(Type.String({ description: 'The one that holds them as they were before.' })),
      files: Type.Array(AttestedFile),
    }),
    producer: Type.Object({ agent: optionalText(), harness: optionalText(), model: optionalText() }),
    predicateType,
    predicate: Type.Unsafe<Record<string, unknown>>({ type: 'object' }),
    created_at: Type.String(),
    signature: Type.Object({
      type: Type.String({ description: '`unsigned` or `local-dev-signature`. Others are reported as not verified.' }),
      value: Type.String(),
    }),
  });

export const Attestation = envelope(oneOf(Object.values(PREDICATE_TYPES)));

/** With any predicate type, so that the verifier can name an unknown one and go on to its other findings. */
export type AttestationEnvelope = Static<typeof AttestationEnvelope>;
export const AttestationEnvelope = envelope(Type.String());
