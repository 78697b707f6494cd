import { Type, type Static } from 'typebox';
import { oneOf } from '../core/formats/parts.schema.ts';

/** What the review panel looks at: a group, or one file of it, in one of its comparisons. */
export type ReviewSelection = Static<typeof ReviewSelection>;
export const ReviewSelection = Type.Object({
  runId: Type.Optional(Type.String()),
  group: Type.Optional(Type.String()),
  path: Type.Optional(Type.String()),
  comparison: Type.Optional(Type.String()),
});

/** None of these grants anything: `recheck` only raises a request. */
export type ReviewIntent = Static<typeof ReviewIntent>;
export const ReviewIntent = Type.Union([
  Type.Object({ type: oneOf(['select', 'openDiff']), selection: ReviewSelection }),
  Type.Object({ type: oneOf(['recheck', 'receipt']) }),
]);

/** Bytes that were attested or approved, and where to look for them. */
export type StoredVersion = Static<typeof StoredVersion>;
export const StoredVersion = Type.Object({
  path: Type.String(),
  sha256: Type.Optional(Type.String({ description: 'Absent when there was no such file.' })),
  tree: Type.Optional(Type.String()),
  copy: Type.Optional(Type.String({ description: "An attempt's copy, relative to the state folder." })),
});
