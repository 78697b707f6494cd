import { Type, type Static } from 'typebox';
import { strings } from './parts.schema.ts';

export const SealedProject = Type.Object({
  found_runs: strings({ description: 'The runs that were there when the project was first seen.' }),
});

/** What a run has used up. No edit to its files gives any of it back. */
export type Spent = Static<typeof Spent>;
export const Spent = Type.Object({
  attempts: Type.Record(Type.String(), Type.Number()),
  approvals: strings({ description: 'Ids of one-shot approvals.' }),
});
