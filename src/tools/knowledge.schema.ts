import { Type } from 'typebox';
import { filledText, oneOf } from '../core/formats/parts.schema.ts';
import { ASSET_KINDS } from '../core/registry/vocabulary.ts';
import { STAGE_IDS } from '../core/run/stages.ts';
import { parameters } from './parts.schema.ts';

export const AgentsParameters = parameters({
  id: Type.Optional(filledText('Returns the instructions of this one entry.', 300)),
  kind: Type.Optional(oneOf(ASSET_KINDS)),
  domain: Type.Optional(Type.String({ description: 'Such as backend, frontend, devops, qa, security, data or docs.' })),
  stage: Type.Optional(oneOf(STAGE_IDS)),
  query: Type.Optional(Type.String({ maxLength: 2000, description: 'Words to look for.' })),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 1000, description: 'Defaults to 80.' })),
});

export const MemoryParameters = parameters({
  action: oneOf(['search', 'append', 'summarize'], { description: 'summarize shows the newest entries.' }),
  query: Type.Optional(Type.String({ maxLength: 2000, description: 'Words to look for.' })),
  learning: Type.Optional(filledText('For append: one lasting fact about this project, in a sentence or two.')),
});
