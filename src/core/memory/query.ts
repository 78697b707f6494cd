import type { Task } from '../formats/run.schema.ts';
import type { Run } from '../run/run.ts';
import { clip } from '../text.ts';

const LONGEST_PART = 600;
/** Nearly every task has these words, and in a small store they do not yet look common. */
const ROUTINE =
  /\b(?:src|lib|index|[jt]sx?|py|json|md|(?:test|file|code|task|step|approach|constraint|requirement|design|change|pass|fix|update|add)(?:e?[sd]|ing)?)\b/gi;

/** The words by which earlier work is recalled for a task. */
export function queryFor(run: Run, task: Task): string {
  return [run.manifest.goal, task.description ?? '', task.acceptance_criteria?.join(' ') ?? '']
    .map((part) => clip(part, LONGEST_PART))
    .join(' ')
    .replace(ROUTINE, ' ');
}
