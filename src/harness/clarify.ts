import type { Task } from '../core/formats/run.schema.ts';
import { bullets, document, section } from '../core/markdown.ts';
import type { Refusal } from '../core/refusal.ts';
import { isOpen, refuseAsNotOpen, tasksOf } from '../core/run/run.ts';
import type { Ports } from './ports.ts';
import { changeRun } from './state/change.ts';
import type { RunDraft } from './state/run-draft.ts';

const QUESTIONS = [
  'Who is this for, and what do they do today instead?',
  'What must be true for you to call it done?',
  'What should stay exactly as it is?',
  'Are there limits on time, cost, technology or data?',
  'What would be the worst way for it to go wrong?',
];

/**
 * Records the person's answers for every later packet. With none, it returns questions worth asking. An agent may have
 * made them up, so they let a task go on once: `waiting` names the tasks that now need the person's own answer.
 */
export function clarify(
  ports: Ports,
  input: { runId?: string; answers: string[]; relayedBy: string },
): Promise<{ questions: string[]; waiting: string[] } | Refusal> {
  return changeRun(ports, input.runId, (draft) => {
    if (!isOpen(draft.run)) return refuseAsNotOpen(draft.run);
    if (!draft.run.plan) draft.updateManifest({ status: 'CLARIFYING' });
    if (!input.answers.length) {
      draft.event('clarification_requested', { question_count: QUESTIONS.length });
      return { questions: QUESTIONS, waiting: [] };
    }
    addAnswers(draft, input.answers, input.relayedBy);
    const asking = () => tasksOf(draft.run).filter(({ status }) => status === 'NEEDS_CONTEXT');
    for (const task of asking()) {
      draft.updateTask(task, { relayed_answers: [...(task.relayed_answers ?? []), input.answers.join('\n')] });
      if (!task.relayed_answers) resumeAfterAnswer(draft, task);
    }
    return { questions: [], waiting: asking().map(({ id }) => id) };
  });
}

export function addAnswers(draft: RunDraft, answers: string[], answeredBy: string): void {
  draft.updateManifest({ clarifications: [...(draft.run.manifest.clarifications ?? []), ...answers] });
  draft.event('clarification_answers_added', { count: answers.length, answered_by: answeredBy, answers });
  const earlier = draft.readText('context.md') ?? '';
  draft.write('context.md', document(earlier.trim(), section(`Answers of ${draft.now}`, bullets(answers))));
}

export function resumeAfterAnswer(draft: RunDraft, task: Task): void {
  draft.updateTask(task, { status: 'READY', resumes: true });
}
