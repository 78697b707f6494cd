import { Type } from 'typebox';
import { BuilderContract } from '../core/formats/contracts.schema.ts';
import { onRun } from './parts.schema.ts';

const { task_id, risks, next_steps } = BuilderContract.properties;

export const ValidateParameters = onRun({
  task_id: Type.Optional(Type.String({ description: 'Defaults to the claimed task.' })),
  builder: Type.Optional(
    Type.Object(
      {
        ...BuilderContract.properties,
        task_id: Type.Optional(task_id),
        risks: Type.Optional(risks),
        next_steps: Type.Optional(next_steps),
      },
      { description: 'The builder contract, as the packet outlines it. Without it, builder.json is read.' },
    ),
  ),
  dry_run: Type.Optional(Type.Boolean({ description: 'Check without recording anything or ending the attempt.' })),
});
