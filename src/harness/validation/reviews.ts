import { seenReviewsFormat, validatorContractFormat } from '#formats';
import type { SeenReview } from '../../core/checks/review/reviews.schema.ts';
import { mergeReviews, REVIEW_FILE } from '../../core/checks/review/reviews.ts';
import { attemptFile, taskFile } from '../../core/formats/layout.ts';
import { describeProblem, toJson } from '../../core/formats/reading.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { attemptsOf, type Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import { readStored, shownPath, valueOf } from '../state/files.ts';
import type { RunDraft } from '../state/run-draft.ts';

/** The reviewers' verdicts on a task, those that were seen and have since been removed included. */
export function gatherReviews(ports: Ports, run: Run, task: Task, work: string): SeenReview[] | Refusal {
  const { state, vault } = ports.store;
  const unusable = (fault: string) =>
    refuse('unreadable_review', `${fault}. Have its reviewer write it again. No attempt was spent.`);
  const found: SeenReview[] = [];
  for (const file of reviewFiles(ports, run, task)) {
    const path = taskFile(run.id, task.id, file);
    const reading = readStored(ports, state, path, { format: validatorContractFormat });
    if (reading.state === 'unreadable') return unusable(describeProblem(reading.problem));
    if (reading.state === 'missing') continue;
    if (reading.value.task_id !== task.id) return unusable(`${shownPath(ports, state, path)} is about another task`);
    found.push({ file, work, attempt: attemptsOf(run, task), verdict: reading.value });
  }
  // Under the work's first name, so that planning again takes no verdict away.
  const seenFile = `reviews/${run.id}/${task.continues ?? task.id}.json`;
  const reviews = mergeReviews(valueOf(readStored(ports, vault, seenFile, { format: seenReviewsFormat })) ?? [], found);
  if (found.length) ports.store.cache(seenFile, toJson(reviews));
  return reviews;
}

/** Moves the last attempt's verdicts into its folder, so that they are not taken for the new one's. */
export function clearReviews(ports: Ports, draft: RunDraft, task: Task): void {
  const { run, tx } = draft;
  const attempt = attemptsOf(run, task);
  for (const file of attempt ? reviewFiles(ports, run, task) : []) {
    const path = taskFile(run.id, task.id, file);
    tx.state.write(attemptFile(run.id, task.id, attempt, file), ports.store.state.read(path) ?? '');
    tx.state.remove(path);
  }
}

function reviewFiles({ store }: Ports, run: Run, task: Task): string[] {
  return store.state
    .list(taskFile(run.id, task.id, '.'))
    .filter((name) => REVIEW_FILE.test(name))
    .sort();
}
