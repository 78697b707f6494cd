import { Type, type Static } from 'typebox';
import { filledText, oneOf, strings } from '../core/formats/parts.schema.ts';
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

export type ReviewReport = Static<typeof ReviewReport>;
export const ReviewReport = parameters({
  status: oneOf(['PASS', 'FAIL']),
  summary: Type.String({ minLength: 10, maxLength: 4000, description: 'What was checked, and what could not be.' }),
  defects: Type.Optional(
    Type.Array(
      parameters({
        problem: filledText('What breaks, on which input, and the fix.', 2000),
        file: Type.Optional(filledText('Relative to the project.', 1000)),
        line: Type.Optional(Type.Integer({ minimum: 1 })),
      }),
      { maxItems: 20, description: 'The grounds for a FAIL.' },
    ),
  ),
});

export type RelayedVerdict = Static<typeof verdict>;
const verdict = Type.Object(
  { ...ReviewReport.properties, tree: filledText('As the packet gives it.', 100) },
  { additionalProperties: false, description: "With agent and task: your reviewer's reply to its packet, unchanged." },
);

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
  verdict: Type.Optional(verdict),
});
