import { Type, type Static } from 'typebox';
import { filledText, oneOf, strings } from '../../core/formats/parts.schema.ts';
import { LANES } from '../../core/run/vocabulary.ts';
import { PlanParameters } from '../../tools/lifecycle.schema.ts';
import { parameters } from '../../tools/parts.schema.ts';

const path = filledText('Relative to the project.', 1000);
const folder = Type.Optional(Type.String({ description: 'Relative to the project. Defaults to all of it.' }));

export const NoInput = parameters({});
export const ListInput = parameters({ folder });
export const SearchInput = parameters({ pattern: filledText('A POSIX extended regular expression.', 500), folder });
export const ReadInput = parameters({ path, from_line: Type.Optional(Type.Integer({ minimum: 1 })) });
export const WriteInput = parameters({ path, content: Type.String() });
export const DeleteInput = parameters({ path });
export const EditInput = parameters({
  path,
  old_text: Type.String({ minLength: 1, description: 'Text that occurs exactly once in the file.' }),
  new_text: Type.String(),
  replace_all: Type.Optional(Type.Boolean()),
});
export const CommandInput = parameters({ command: filledText('Runs in the project folder, with no input.', 2000) });
export const SpecTextInput = parameters({ content: filledText('The whole document, in Markdown.', 200_000) });

const { approach, acceptance_criteria, steps, constraints, domains } = PlanParameters.properties;
export const SubmitPlanInput = parameters({
  lane: oneOf(LANES),
  approach,
  acceptance_criteria,
  steps,
  constraints,
  domains,
  decisions: Type.Optional(
    Type.Array(
      parameters({ question: filledText('One question.', 2000), options: strings(), recommendation: Type.String() }),
      { maxItems: 3, description: 'Choices that change behaviour and that only the person can make. Usually none.' },
    ),
  ),
});

export type SubmitWorkInput = Static<typeof SubmitWorkInput>;
export const SubmitWorkInput = parameters({
  status: oneOf(['PASS', 'DONE_WITH_CONCERNS', 'FAIL', 'BLOCKED']),
  summary: Type.String({ minLength: 10, maxLength: 4000, description: 'What changed and why, or what stopped you.' }),
  tests_run: Type.Optional(strings({ description: 'The test commands that you ran.' })),
  risks: Type.Optional(strings()),
  next_steps: Type.Optional(strings({ description: 'What the next task should know.' })),
});

export const SubmitAnswerInput = parameters({ answer: filledText('Complete by itself, naming files and lines.') });

export const TouchedFiles = strings();
