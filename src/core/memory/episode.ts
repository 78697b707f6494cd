import type { BuilderContract, ValidatorContract } from '../formats/contracts.schema.ts';
import type { Task } from '../formats/run.schema.ts';
import { attemptsOf, stagesOf, type Run } from '../run/run.ts';
import { oneLine } from '../text.ts';
import type { Episode } from './memory.schema.ts';
import { findInjection, scrub } from './screen.ts';

interface Experience {
  id: string;
  project: string;
  now: string;
  run: Run;
  task: Task;
  contract: BuilderContract;
  files: string[];
  verdict: ValidatorContract;
  /** The verdict on the attempt before. */
  earlier: ValidatorContract | undefined;
}

/** Slips in handing in say nothing about the project. */
const PAPERWORK = /^(builder_contract|files_modified|guardrail)/;
const NOTE_FIELDS = ['decisions', 'context_to_keep', 'next_agent_hints'];

/** What the builder wants a later task to know. */
export function notesOf({ memory_summary, risks, next_steps }: BuilderContract): string[] {
  const summary: Record<string, unknown> = memory_summary ?? {};
  const texts = (value: unknown) =>
    [value]
      .flat()
      .filter((item) => typeof item === 'string')
      .filter(oneLine);
  return [
    ...NOTE_FIELDS.flatMap((field) => texts(summary[field])),
    ...texts(risks).map((risk) => `Risk: ${risk}`),
    ...texts(next_steps).map((step) => `Next: ${step}`),
  ];
}

/** Builders often say the same thing in both fields. */
function inOneAccount(summary: string, workDone: string): string {
  const open = (sentence: string) => sentence.trim().replace(/\.$/, '');
  if (summary.includes(open(workDone))) return summary;
  return workDone.includes(open(summary)) ? workDone : `${open(summary)}. ${workDone}`;
}

/** The episode with its secrets scrubbed, or the phrase for which it is rejected. */
export function episodeFrom(experience: Experience): Episode | { injection: string } {
  const { run, task, contract, verdict, earlier } = experience;
  const { goal } = run.manifest;
  const passed = verdict.status === 'PASS';
  const heading = run.plan?.lane === 'quick' ? goal : `${task.title}: ${goal}`;
  const workDone = contract.memory_summary?.work_done ?? '';
  const approach = inOneAccount(contract.summary, workDone);
  const notes = notesOf(contract).slice(0, 6);
  const failures = ((passed ? earlier : verdict)?.issues ?? [])
    .filter(({ name = '' }) => !PAPERWORK.test(name))
    .slice(0, 3)
    .map(({ name = 'check', evidence = '' }) => `${name} (${evidence})`);
  const files = experience.files.slice(0, 8);

  const injection = findInjection([heading, approach, ...notes, ...failures, ...files].join(' '));
  if (injection) return { injection };
  const attempt = `${task.output_dir}/attempts/${attemptsOf(run, task)}`;
  return {
    episode_id: experience.id,
    project_slug: experience.project,
    run_id: run.id,
    task_id: task.id,
    stage_ids: stagesOf(task),
    task: scrub(heading, 200),
    approach: scrub(approach, 400),
    notes: notes.map((note) => scrub(note, 200)),
    failures: failures.map((failure) => scrub(failure, 160)),
    files_modified: files.map((file) => scrub(file, 120)),
    outcome: contract.status,
    validator_status: verdict.status,
    quality_score: !passed ? 0.25 : contract.status === 'PASS' ? 0.9 : 0.72,
    created_at: experience.now,
    evidence_paths: [`${attempt}/builder.json`, `${attempt}/validation.json`],
  };
}
