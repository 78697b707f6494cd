import { Type, type Static } from 'typebox';
import { IMPACTS } from '../run/vocabulary.ts';
import { oneOf } from './parts.schema.ts';

export type Decision = Static<typeof Decision>;
export const Decision = Type.Object({
  decision_id: Type.String(),
  run_id: Type.Optional(Type.String()),
  question: Type.String(),
  impact: oneOf(IMPACTS),
  required_before_stage: Type.String({ description: 'It holds back this stage and all later ones.' }),
  options: Type.Optional(Type.Array(Type.Unknown())),
  recommendation: Type.Optional(Type.String()),
  status: oneOf(['pending', 'resolved', 'waived']),
  resolution: Type.Optional(Type.String()),
  resolved_by: Type.Optional(Type.String()),
  resolved_at: Type.Optional(Type.String()),
  owner: Type.Optional(Type.String()),
  stale_after_days: Type.Optional(Type.Number()),
  created_at: Type.String(),
  updated_at: Type.String(),
  proposed: Type.Optional(
    Type.Object(
      { status: oneOf(['resolved', 'waived']), resolution: Type.String() },
      { description: 'How an agent suggests closing it. Only a person closes it.' },
    ),
  ),
});

export const DecisionsFile = Type.Object({
  run_id: Type.Optional(Type.String()),
  updated_at: Type.Optional(Type.String()),
  decisions: Type.Array(Decision),
});
