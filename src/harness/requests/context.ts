import { contextName } from '../../core/approvals/names.ts';
import { describeIssues } from '../../core/checks/check.ts';
import { sha256 } from '../../core/digest.ts';
import { findTask, isOpen, tasksOf } from '../../core/run/run.ts';
import { checkTitle } from '../../protocol/check-titles.ts';
import { addAnswers, resumeAfterAnswer } from '../clarify.ts';
import { latestVerdict } from '../state/verdicts.ts';
import { recordAnswerOnSubject, type RequestKind } from './kind.ts';

/** A task that stopped to ask. Answering costs no attempt; declining leaves it as an ordinary failure. */
export const context: RequestKind = {
  kind: 'context',

  derive({ run }, ports) {
    if (!run || !isOpen(run)) return [];
    return tasksOf(run)
      .filter(({ status }) => status === 'NEEDS_CONTEXT')
      .map(({ id, title, relayed_answers = [] }) => {
        const body = describeIssues(latestVerdict(ports, run.id, id)?.issues ?? [], checkTitle) || title;
        return {
          kind: context.kind,
          artifact: contextName(id),
          runId: run.id,
          taskId: id,
          blocking: true,
          title: `Answer a question about ${id}`,
          reason: `${id} cannot go on without more from you.`,
          sections: [{ heading: 'What is needed', form: 'markdown', body }],
          digest: sha256(JSON.stringify([run.id, id, body])),
          labels: { approve: 'Answer', reject: 'Fail the attempt' },
          wantsText: true,
          options: relayed_answers.length > 1 ? relayed_answers.slice(-1) : undefined,
        };
      });
  },

  settle(change, request, answer) {
    const { draft } = change;
    const { approved, comments, person } = answer;
    const task = draft && findTask(draft.run, request.taskId);
    if (!draft || !task) return;
    recordAnswerOnSubject(change, request, answer);
    if (comments) addAnswers(draft, [comments], person.name);
    if (approved) resumeAfterAnswer(draft, task);
    else draft.updateTask(task, { status: 'FAIL' });
  },
};
