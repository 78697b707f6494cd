import { Type } from '@sinclair/typebox';
import { filledText, oneOf, strings } from '../../core/formats/parts.schema.ts';
import { PlanParameters } from '../../tools/lifecycle.schema.ts';
import { parameters } from '../../tools/parts.schema.ts';

const path = filledText('Relative to the project.', 1000);
const folder = Type.Optional(Type.String({ description: 'Relative to the project. Defaults to all of it.' }));

export const ListInput = parameters({ folder });
export const SearchInput = parameters({ pattern: filledText('A POSIX extended regular expression.', 500), folder });
export const ReadInput = parameters({ path, from_line: Type.Optional(Type.Integer({ minimum: 1 })) });
export const WriteInput = parameters({ path, content: Type.String() });
export const DeleteInput = parameters({ path });
export const EditInput = parameters({
  path,
  old_text: Type.String({ minLength: 1, description: 'Text that occurs exactly once in the file.' }),
  new_text: Type.String(),
});
export const CommandInput = parameters({ command: filledText('Runs in the project folder, with no input.', 2000) });

export const SubmitPlanInput = Type.Pick(PlanParameters, ['approach', 'acceptance_criteria', 'steps']);
export const SubmitWorkInput = parameters({
  status: oneOf(['PASS', 'DONE_WITH_CONCERNS', 'FAIL', 'BLOCKED']),
  summary: Type.String({ minLength: 10, maxLength: 4000, description: 'What changed and why, or what stopped you.' }),
  tests_run: Type.Optional(strings({ description: 'The test commands that you ran.' })),
  risks: Type.Optional(strings()),
});
