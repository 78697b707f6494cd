import type { Task } from '../formats/run.schema.ts';
import { fenced, section } from '../markdown.ts';
import { stagesOf, writesSource } from '../run/run.ts';

/** The builder's name when a person builds. */
export const PERSON = 'person';

const HEADING = 'When you finish';

/** A packet's last section. */
export function handInSection(task: Task, builder: string): string {
  if (builder === PERSON) {
    return section(HEADING, 'Run **RStack: Validate My Work** and say in a sentence what you changed.');
  }
  return section(
    HEADING,
    'Call sdlc_validate with this contract as `builder`, or save it as ' +
      `${task.output_dir}/builder.json first. \`dry_run\` costs no attempt. ` +
      `If you could not finish, give the status FAIL or BLOCKED.\n\n${fenced(contractOutline(task), 'json')}`,
  );
}

/** For a builder that hands in by other means. Others' text is quoted, so only ours can match. */
export function withoutHandIn(packet: string): string {
  const start = packet.lastIndexOf(`\n## ${HEADING}\n`);
  return start < 0 ? packet : packet.slice(0, start);
}

function contractOutline(task: Task): string {
  const work = { work_done: '<a sentence>', evidence: ['<file or command>'] };
  return JSON.stringify({
    task_id: task.id,
    status: 'PASS',
    harness: '<your agent host>',
    summary: '<what changed and why>',
    files_modified: writesSource(task) ? ['<each changed path>'] : [],
    tests_run: [writesSource(task) ? '<command>' : '<how you checked it>'],
    risks: [],
    next_steps: [],
    memory_summary: { ...work, next_agent_hints: ['<what a later task should know, if anything>'] },
    stage_summaries: stagesOf(task).map((stage_id) => ({ stage_id, ...work })),
  });
}
