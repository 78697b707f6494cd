import { Type, type Static } from 'typebox';
import { oneOf, strings } from '../formats/parts.schema.ts';

const settings = {
  backend: oneOf(['jsonl']),
  retrieval: oneOf(['lexical']),
  embeddingProvider: oneOf(['none']),
  topK: Type.Integer({ minimum: 1, maximum: 10 }),
  maxInjectedChars: Type.Integer({ minimum: 400, maximum: 8000 }),
  minScore: Type.Number({ minimum: 0, maximum: 1 }),
  writePolicy: oneOf(['validator-approved-only', 'validation-attempts']),
  decayEnabled: Type.Boolean(),
  recencyHalfLifeDays: Type.Number({ exclusiveMinimum: 0 }),
};
const complete = Type.Object(settings);
export type MemorySettings = Static<typeof complete>;

export const MemoryConfig = Type.Partial(Type.Object({ ...settings, memory: Type.Partial(complete) }));

const time = () => Type.String({ pattern: '^\\d{4}-\\d\\d-\\d\\dT' });

export type Episode = Static<typeof Episode>;
export const Episode = Type.Object({
  episode_id: Type.String(),
  project_slug: Type.String(),
  run_id: Type.String(),
  task_id: Type.String(),
  stage_ids: strings(),
  task: Type.String(),
  approach: Type.String(),
  notes: strings({ description: "The builder's decisions, hints and risks." }),
  failures: strings({ description: 'Checks that failed on this attempt or the one before it.' }),
  files_modified: strings({ description: 'From the real diff.' }),
  outcome: Type.String(),
  validator_status: oneOf(['PASS', 'FAIL']),
  quality_score: Type.Number({ minimum: 0, maximum: 1 }),
  created_at: time(),
  evidence_paths: strings(),
});

export type Learning = Static<typeof Learning>;
export const Learning = Type.Object({
  learning_id: Type.String(),
  learning: Type.String(),
  author: Type.String(),
  created_at: time(),
});

export const MemoryRetraction = Type.Object({
  episode_id: Type.String({ description: 'Of an episode or a learning.' }),
  reason: Type.Optional(Type.String()),
  retracted_at: Type.Optional(Type.String()),
});
