import { Type, type Static } from '@sinclair/typebox';

/** From the approval cards to the host, which validates each one. */
export type CardIntent = Static<typeof CardIntent>;
export const CardIntent = Type.Union([
  Type.Object({
    type: Type.Literal('answer'),
    artifact: Type.String(),
    digest: Type.String(),
    approved: Type.Boolean(),
    comments: Type.String({ maxLength: 4000 }),
  }),
]);
