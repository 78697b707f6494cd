import { Type } from 'typebox';

export const CheckpointManifest = Type.Object({
  stage_id: Type.String(),
  phase: Type.Optional(Type.String()),
  created_at: Type.Optional(Type.String()),
  files: Type.Array(Type.Object({ path: Type.String(), sha256: Type.String() })),
});
