import { Type } from '@sinclair/typebox';

export const SavedTally = Type.Object({
  offset: Type.Integer({ minimum: 0 }),
  fingerprint: Type.String({ description: 'Digest of the bytes just before the offset.' }),
  value: Type.Unknown(),
});

export const Counts = Type.Record(Type.String(), Type.Number());
