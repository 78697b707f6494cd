import { Type } from 'typebox';
import { onRun } from './parts.schema.ts';

export const RollbackParameters = onRun({
  stage_id: Type.Optional(Type.String({ description: "Restores this stage's artifacts from its checkpoint." })),
  task_id: Type.Optional(Type.String({ description: "Instead, asks a person to undo this task's source changes." })),
  redo: Type.Optional(Type.Boolean({ description: 'With task_id: takes back the last undo.' })),
});
