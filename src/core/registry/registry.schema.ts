import { Type, type Static } from 'typebox';
import { nullableString, oneOf, strings } from '../formats/parts.schema.ts';
import { ASSET_KINDS, ORIGINS, ROLES } from './vocabulary.ts';

/** A YAML list, or one string with commas. */
const names = () =>
  Type.Optional(Type.Unsafe<string | string[] | null>({ type: ['string', 'array', 'null'], items: Type.String() }));

/** The front matter of an agent, skill or prompt, or a plugin.json. Other hosts' fields are let through. */
export const AssetHeader = Type.Object({
  name: Type.Optional(Type.String({ pattern: '\\S', maxLength: 100 })),
  description: Type.Optional(nullableString()),
  role: Type.Optional(Type.Unknown()),
  read_only: Type.Optional(Type.Boolean()),
  domains: names(),
  stages: names(),
  keywords: names(),
  tools: Type.Optional(Type.Unknown()),
});

export type Asset = Static<typeof Asset>;
export const Asset = Type.Object({
  id: Type.String(),
  name: Type.String(),
  kind: oneOf(ASSET_KINDS),
  origin: oneOf(ORIGINS),
  path: Type.String({ description: 'From the project, or absolute for a user file, or under resources/registry.' }),
  description: Type.String(),
  role: Type.Optional(oneOf(ROLES)),
  plugin: Type.Optional(Type.String()),
  readOnly: Type.Boolean(),
  governed: Type.Optional(Type.Boolean({ description: 'From a folder that agents cannot write.' })),
  domains: strings(),
  stageAffinity: strings(),
  keywords: strings(),
  tools: strings(),
  /** Of the name and description, worked out once. */
  terms: strings(),
});

export type ScannedAsset = Static<typeof scanned>;
const scanned = Type.Object({
  stamp: Type.String(),
  asset: Type.Optional(Asset),
  problem: Type.Optional(Type.String()),
});

/** What each file held when it last had that stamp, by absolute path. */
export const RegistryScan = Type.Object({ version: Type.String(), files: Type.Record(Type.String(), scanned) });

export type SealedGuidance = Static<typeof SealedGuidance>;
export const SealedGuidance = Type.Object({
  paths: strings({ description: 'Each file that has been seen, from the state folder.' }),
  changed: strings({ description: 'Those that waited for a person when they were last compared.' }),
  all_kinds: Type.Optional(Type.Boolean({ description: 'Absent in a seal that holds no skill, prompt or plugin.' })),
});
