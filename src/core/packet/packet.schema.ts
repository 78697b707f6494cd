import { Type, type Static } from 'typebox';
import { strings } from '../formats/parts.schema.ts';

/** The part of a packet that does not follow from the run. It is kept for the attempt, so that it does not shift. */
export type PacketAdvice = Static<typeof PacketAdvice>;
export const PacketAdvice = Type.Object({
  attempt: Type.Integer(),
  /** Of the stage agents and the best specialist. */
  guidance: strings(),
  /** Other entries of the registry that suit the task. */
  suggestions: strings(),
  routed: strings(),
  memories: Type.Array(Type.Object({ id: Type.String(), text: Type.String() })),
});
