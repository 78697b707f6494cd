import { validateParametersFormat } from '#formats';
import { describeIssues } from '../core/checks/check.ts';
import { bullets } from '../core/markdown.ts';
import { isRefusal } from '../core/refusal.ts';
import { validateTask } from '../harness/validation/validate.ts';
import { defineTool } from './tool.ts';

export const validate = defineTool({
  name: 'sdlc_validate',
  description: 'Hands in the claimed task. RStack looks at the real diff and runs the tests itself.',
  input: validateParametersFormat,
  async handle({ ports, signal }, { run_id, task_id, builder, dry_run = false }) {
    const result = await validateTask(ports, {
      runId: run_id,
      taskId: task_id,
      dryRun: dry_run,
      signal,
      contract: builder && ((task) => ({ task_id: task.id, risks: [], next_steps: [], ...builder })),
    });
    if (isRefusal(result)) return result;

    const subject = `${dry_run ? 'Dry run, nothing recorded. ' : ''}${result.taskId}`;
    const details = { run_id: result.runId, task_id: result.taskId, dry_run };
    if ('questions' in result) {
      const asked = result.questions.map(({ artifact, reason }) => `${artifact}: ${reason}`);
      return {
        text: `${subject} needs a person's answer. This costs no attempt.\n${bullets(asked)}`,
        details: { ...details, status: 'PENDING', requests: result.questions.map(({ artifact }) => artifact) },
      };
    }
    const { status, checks, issues } = result.verdict;
    return { text: `${subject}: ${status}.\n${describeIssues(issues)}`, details: { ...details, status, checks } };
  },
});
