import { Type, type Static } from 'typebox';

/** A terminal's wish that the editor show a request. It carries no answer: that is the person's to give there. */
export type Handover = Static<typeof Handover>;
export const Handover = Type.Object({ artifact: Type.String(), runId: Type.Optional(Type.String()) });
