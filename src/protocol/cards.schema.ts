import { Type, type Static } from 'typebox';

/** A request as the person saw it. */
const shown = { artifact: Type.String(), digest: Type.String(), runId: Type.Optional(Type.String()) };

/** From the inbox to the host, which validates each one. */
export type CardIntent = Static<typeof CardIntent>;
export const CardIntent = Type.Union([
  Type.Object({
    type: Type.Literal('answer'),
    folder: Type.String(),
    ...shown,
    approved: Type.Boolean(),
    alternative: Type.Optional(Type.Boolean()),
    comments: Type.String({ maxLength: 4000 }),
  }),
  Type.Object({
    type: Type.Literal('approveTogether'),
    folder: Type.String(),
    gates: Type.Array(Type.Object({ ...shown, comments: Type.String({ maxLength: 4000 }) }), { minItems: 2 }),
  }),
  Type.Object({
    type: Type.Literal('command'),
    name: Type.Union([Type.Literal('next'), Type.Literal('trust'), Type.Literal('protectAgents')]),
  }),
]);
