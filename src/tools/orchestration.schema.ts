import { Type, type Static } from '@sinclair/typebox';
import { filledText, strings } from '../core/formats/parts.schema.ts';
import { parameters } from './parts.schema.ts';

export const OrchestrateParameters = parameters({
  goal: Type.Optional(filledText("What the person wants, in the person's words.")),
});

const agent = filledText('builder, validator, or a name from sdlc_agents.', 200);
const task = filledText("The id of one of the run's tasks, or a job in words that is complete by itself.");

export type DelegatedTask = Static<typeof DelegatedTask>;
export const DelegatedTask = parameters({
  agent,
  task,
  cwd: Type.Optional(filledText('The folder of the project that a job in words is about.', 1000)),
  tools: Type.Optional(strings({ description: 'A list without write or edit makes the worker read-only.' })),
});

export const DelegateParameters = parameters({
  agent: Type.Optional(agent),
  task: Type.Optional(task),
  tasks: Type.Optional(
    Type.Array(DelegatedTask, {
      minItems: 1,
      maxItems: 8,
      description: 'Up to 8 workers, in place of agent and task.',
    }),
  ),
  concurrency: Type.Optional(Type.Integer({ minimum: 1, maximum: 4, description: 'Defaults to 3.' })),
});
