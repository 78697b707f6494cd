import type { Task } from '../formats/run.schema.ts';
import { fenced, section } from '../markdown.ts';
import { stagesOf, writesSource } from '../run/run.ts';

/** The builder's name when a person builds. */
export const PERSON = 'person';
/** The builder's name when the goal loop claims. Whoever then does the work leaves a file for it to find. */
export const LOOP = 'rstack-loop';

const HEADING = 'When you finish';

/** A packet's last section. */
export function handInSection(task: Task, builder: string): string {
  if (builder === PERSON) {
    return section(HEADING, 'Run **RStack: Validate My Work** and say in a sentence what you changed.');
  }
  const [how, outline] =
    builder === LOOP
      ? [`Save this contract as ${task.output_dir}/builder.json.`, fullOutline(task)]
      : ['Call sdlc_validate with this contract as `builder`. `dry_run` costs no attempt.', shortOutline(task)];
  const unfinished = 'If you could not finish, give the status FAIL or BLOCKED.';
  return section(HEADING, `${how} ${unfinished}\n\n${fenced(outline, 'json')}`);
}

/** For a builder that hands in by other means. Others' text is quoted, so only ours can match. */
export function withoutHandIn(packet: string): string {
  const start = packet.lastIndexOf(`\n## ${HEADING}\n`);
  return start < 0 ? packet : packet.slice(0, start);
}

/** As much as sdlc_validate needs. */
export const shortOutline = (task: Task): string => JSON.stringify(essentials(task));

function essentials(task: Task) {
  return {
    status: 'PASS',
    harness: '<your agent host>',
    summary: '<what changed and why, and what a later task should know>',
    files_modified: writesSource(task) ? ['<each changed path>'] : [],
    tests_run: writesSource(task) ? ['<each command that you ran, if any>'] : [],
    risks: [],
  };
}

function fullOutline(task: Task): string {
  const work = { work_done: '<a sentence>', evidence: ['<file or command>'] };
  return JSON.stringify({
    task_id: task.id,
    ...essentials(task),
    tests_run: [writesSource(task) ? '<command>' : '<how you checked it>'],
    next_steps: [],
    memory_summary: work,
    stage_summaries: stagesOf(task).map((stage_id) => ({ stage_id, ...work })),
  });
}
