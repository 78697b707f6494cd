import { posix } from 'node:path';
import { describeChecks } from '../checks/required.ts';
import type { Task } from '../formats/run.schema.ts';
import { HARNESS_STAGES, STAGE_FORMATS } from '../formats/stage-formats.ts';
import { bullets, fenced, section } from '../markdown.ts';
import { stagesOf, writesSource, type Run } from '../run/run.ts';
import { stageArtifact } from '../run/stages.ts';
import { clip } from '../text.ts';
import { PERSON } from './hand-in.ts';
import { exampleOf, requiredIn } from './outline.ts';

/** Relative to the project. */
export function runFolderOf(task: Task): string {
  return posix.join(task.output_dir, '../..');
}

/** Each file that the builder owes, from the same schema that will check it. */
export function outputsSection(task: Task): string {
  const folder = runFolderOf(task);
  const artifacts = stagesOf(task)
    .filter((stage) => !HARNESS_STAGES.includes(stage))
    .map((stage) => {
      const { schema } = STAGE_FORMATS[stage];
      const example = fenced(JSON.stringify(exampleOf(schema)), 'json');
      return `${folder}/${stageArtifact(stage)}\n${example}\nRequired: ${requiredIn(schema).join(', ')}.`;
    });
  return section('What to write', artifacts.join('\n\n'));
}

export function checksSection(run: Run, task: Task, builder: string, testCommand: string | undefined): string {
  const tests = testCommand
    ? `RStack runs this itself, and only its result counts:\n\n${fenced(clip(testCommand, 600))}`
    : 'The project has no test command. Add tests if you can; without them a person must accept the work.';
  const rules = [
    ...(writesSource(task) ? [] : ["Change none of the project's own files in this task."]),
    // A person's contract is filled in for them.
    ...describeChecks(run, task).filter((rule) => builder !== PERSON || !rule.includes('files_modified')),
  ];
  return section('How the work is checked', [writesSource(task) && tests, bullets(rules)].filter(Boolean).join('\n\n'));
}
