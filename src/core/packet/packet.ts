import { describeIssues } from '../checks/check.ts';
import type { ValidatorContract } from '../formats/contracts.schema.ts';
import type { Task } from '../formats/run.schema.ts';
import { bullets, document, fenced, section } from '../markdown.ts';
import { attemptBudget, stagesOf, type Run } from '../run/run.ts';
import { clip } from '../text.ts';

export interface PacketInput {
  run: Run;
  task: Task;
  lastVerdict: ValidatorContract | undefined;
}

/** What a builder is told: all that it needs, rebuilt from disk, and nothing more. */
export function renderPacket({ run, task, lastVerdict }: PacketInput): string {
  const { used, limit } = attemptBudget(run, task);
  const command = run.plan?.test_command;
  return document(
    `# Task ${task.id}, attempt ${used} of ${Math.max(used, limit)}`,
    section('Goal', run.manifest.goal),
    section('Approach', task.description),
    section('Acceptance criteria', bullets(task.acceptance_criteria ?? [])),
    section('Comments from the person', bullets(commentsOf(run))),
    section('Why the last attempt failed', lastVerdict && describeIssues(lastVerdict.issues)),
    section(
      'How the work is checked',
      command
        ? `RStack runs this itself, and only its result counts:\n\n${fenced(command)}`
        : 'The project has no test command. Add tests if you can; without them a person must accept the work.',
    ),
    section(
      'When you finish',
      `Call sdlc_validate with this contract as \`builder\`, or save it as ${task.output_dir}/builder.json first. ` +
        `If you could not finish, say so with the status FAIL or BLOCKED.\n\n${fenced(contractOutline(task), 'json')}`,
    ),
  );
}

function commentsOf({ ledger }: Run): string[] {
  return ledger.answers
    .filter(({ comments }) => comments)
    .slice(-5)
    .map(({ artifact, status, comments = '' }) => `${artifact}, ${status.toLowerCase()}: ${clip(comments, 400)}`);
}

function contractOutline(task: Task): string {
  const summary = { work_done: '<a sentence>', evidence: ['<file or command>'] };
  return JSON.stringify({
    task_id: task.id,
    status: 'PASS',
    summary: '<what changed and why>',
    files_modified: ['<path>'],
    tests_run: ['<command>'],
    risks: [],
    next_steps: [],
    memory_summary: summary,
    stage_summaries: stagesOf(task).map((stage_id) => ({ stage_id, ...summary })),
  });
}
