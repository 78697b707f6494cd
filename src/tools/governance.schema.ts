import { Type } from 'typebox';
import { filledText, oneOf } from '../core/formats/parts.schema.ts';
import { SPEC_NAMES } from '../core/run/missions.ts';
import { STAGE_IDS } from '../core/run/stages.ts';
import { IMPACTS } from '../core/run/vocabulary.ts';
import { onRun, sentences } from './parts.schema.ts';

export const ClarifyParameters = onRun({ answers: sentences("The person's answers, each with its question.") });

export const SpecParameters = onRun({
  artifact: oneOf(SPEC_NAMES),
  action: Type.Optional(oneOf(['read', 'update'], { description: 'Defaults to read.' })),
  content: Type.Optional(filledText('The whole new text, for update.', 500_000)),
  trace_mapping: Type.Optional(Type.Object({}, { description: 'Links to note with the update.' })),
});

export const DecisionsParameters = onRun({
  question: Type.Optional(filledText('A choice that only the person can make. Without it, the queue is listed.', 2000)),
  impact: Type.Optional(oneOf(IMPACTS)),
  required_before_stage: Type.Optional(Type.String({ description: 'A stage id. Defaults to 06-architecture.' })),
  recommendation: Type.Optional(Type.String({ maxLength: 2000 })),
  options: sentences('Answers to choose from.'),
  owner: Type.Optional(Type.String({ maxLength: 200 })),
});

export const DecideParameters = onRun({
  decision_id: filledText('Such as DEC-001.', 100),
  resolution: filledText('The answer, or the reason to waive it.', 4000),
  status: Type.Optional(oneOf(['resolved', 'waived'])),
  resolved_by: Type.Optional(Type.String({ description: 'Ignored: the person who answers is recorded.' })),
});

export const ReadinessParameters = onRun({
  target_stage: Type.Optional(oneOf(STAGE_IDS, { description: 'Defaults to 07-code.' })),
});
