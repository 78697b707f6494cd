import { Type } from 'typebox';
import { onRun } from './parts.schema.ts';

export const DashboardParameters = onRun({});

export const TraceParameters = onRun({
  task_id: Type.Optional(Type.String({ description: "Only this task's events, with its checks." })),
  search: Type.Optional(Type.String({ maxLength: 200, description: 'Words that each event must hold.' })),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 500, description: 'How many events. Default 60.' })),
  from: Type.Optional(Type.Integer({ minimum: 1, description: 'The first event to show. Default: the latest ones.' })),
});
