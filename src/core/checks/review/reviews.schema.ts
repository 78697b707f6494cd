import { Type, type Static } from 'typebox';
import { ValidatorContract } from '../../formats/contracts.schema.ts';

/** A reviewer's verdict once the harness has seen it. From then on, removing its file does not take it away. */
export type SeenReview = Static<typeof SeenReview>;
export const SeenReview = Type.Object({
  file: Type.String({ description: 'Such as validator-code.json.' }),
  work: Type.String({ description: 'Digest of the work as it was when the verdict was first seen.' }),
  attempt: Type.Integer(),
  verdict: ValidatorContract,
});

export const SeenReviews = Type.Array(SeenReview);
