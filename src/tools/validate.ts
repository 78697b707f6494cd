import { validateParametersFormat } from '#formats';
import { describeIssues, type Check } from '../core/checks/check.ts';
import { completeContract } from '../core/checks/contract.ts';
import { bullets } from '../core/markdown.ts';
import { isRefusal } from '../core/refusal.ts';
import { finishRun, type FinalCheck } from '../harness/validation/final.ts';
import { validateTask } from '../harness/validation/validate.ts';
import { defineTool } from './tool.ts';

const MEND_INSTEAD = 'If a slip of yours is the cause, mend it and validate again, and nobody has to answer.';

export const validate = defineTool({
  name: 'sdlc_validate',
  description:
    'Hands in the claimed task. RStack looks at the real diff and runs the tests itself. With every task passed, it runs the final check.',
  input: validateParametersFormat,
  async handle({ ports, signal, onProgress }, { run_id, task_id, builder, dry_run = false }) {
    const result = await validateTask(ports, {
      runId: run_id,
      taskId: task_id,
      dryRun: dry_run,
      signal,
      onProgress,
      contract: builder && ((task) => completeContract(task, builder)),
    });
    if (isRefusal(result)) {
      const isUnclaimed = result.code === 'task_not_claimed';
      const final = isUnclaimed ? await finishRun(ports, run_id, { dryRun: dry_run, signal, onProgress }) : undefined;
      return !final || isRefusal(final) ? (final ?? result) : describeFinal(final, dry_run);
    }

    const subject = `${dry_run ? 'Dry run, nothing recorded. ' : ''}${result.taskId}`;
    const details = { run_id: result.runId, task_id: result.taskId, dry_run };
    if ('questions' in result) {
      const asked = result.questions.map(({ artifact, reason }) => `${artifact}: ${reason}`);
      return {
        text: `${subject} needs a person's answer. This costs no attempt.\n${bullets(asked)}\n${MEND_INSTEAD}`,
        details: { ...details, status: 'PENDING', requests: result.questions.map(({ artifact }) => artifact) },
      };
    }
    const { status, checks, issues } = result.verdict;
    const notes = checks.filter(isWorthNoting);
    const text = `${subject}: ${status}.\n${describeIssues(issues)}${issues.length && notes.length ? '\nAlso noted:\n' : ''}${describeIssues(notes)}`;
    return {
      text,
      details: { ...details, status, checks, issues, retry_recommendation: result.verdict.retry_recommendation },
    };
  },
});

function describeFinal({ runId, check, fixTaskId }: FinalCheck, dry_run: boolean) {
  const status = check.status === 'FAIL' ? 'FAIL' : 'PASS';
  const details = { run_id: runId, dry_run, final: true, status, checks: [check], fix_task: fixTaskId };
  return { text: `Final check: ${status}.\n${describeIssues([check])}`, details };
}

/** A required check warns only of what `tests_pass` has already said. */
function isWorthNoting({ name, status }: Check): boolean {
  return status === 'WARN' ? !name.startsWith('required_check_') : status === 'PASS' && name === 'tests_pass';
}
