import { Type, type Static } from 'typebox';
import { oneOf } from '../../core/formats/parts.schema.ts';

export const LockOwner = Type.Object({ pid: Type.Integer(), token: Type.String(), host: Type.Optional(Type.String()) });

const target = { area: oneOf(['state', 'vault']), path: Type.String() };

/** The steps of a committed transaction. Each can be done twice, so finishing after a crash is just doing them all. */
export type Journal = Static<typeof Journal>;
export const Journal = Type.Array(
  Type.Union([
    Type.Object({ ...target, step: Type.Literal('replace'), staged: Type.String() }),
    Type.Object({ ...target, step: Type.Literal('append'), text: Type.String(), offset: Type.Integer() }),
    Type.Object({ ...target, step: Type.Literal('remove') }),
  ]),
);
