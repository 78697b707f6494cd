import type { BuilderContract } from '../formats/contracts.schema.ts';
import { STATE_FOLDER } from '../formats/layout.ts';
import { HARNESS_STAGES } from '../formats/stage-formats.ts';
import type { Task } from '../formats/run.schema.ts';
import { bullets, document, quoted, section } from '../markdown.ts';
import { notesOf } from '../memory/episode.ts';
import { findTask, stagesOf, tasksOf, type Run } from '../run/run.ts';
import { stageArtifact } from '../run/stages.ts';
import { redact } from '../secrets.ts';
import { clip, oneLine } from '../text.ts';

export const HANDOFF_FILE = 'handoff.md';

export interface Handoff {
  task: Task;
  contract: BuilderContract | undefined;
}

/** The passed tasks that this one builds on, in the plan's order. A task that runs beside it is not one of them. */
export function tasksBefore(run: Run, task: Task): Task[] {
  const passed = tasksOf(run).filter(({ id, status }) => status === 'PASS' && id !== task.id);
  if (!task.depends_on) return passed;
  const needed = new Set(task.depends_on);
  for (const id of needed) for (const earlier of findTask(run, id)?.depends_on ?? []) needed.add(earlier);
  return passed.filter(({ id }) => needed.has(id));
}

/** One line for a packet. What there is to read comes first, since the end may be cut. */
export function handoffLine({ task, contract }: Handoff): string {
  const said = contract ? [contract.summary, ...notesOf(contract), ...filesOf(contract)] : [];
  return redact(
    oneLine(
      `- ${task.id}${writtenBy(task)
        .map((path) => ` [${path}]`)
        .join('')}: ${said.join(' | ')}`,
    ),
  );
}

export function renderHandoff(handoffs: readonly Handoff[]): string {
  return document(
    "# Handoff\n\nEach task here passed validation. The quoted words are its builder's own.",
    ...handoffs.map(({ task, contract }) => {
      const said =
        contract && `${oneLine(contract.summary)}\n\n${bullets([...notesOf(contract), ...filesOf(contract)])}`;
      const parts = [said && quoted(redact(said)), bullets(writtenBy(task).map((path) => `[${path}](${path})`))];
      return section(`${task.id}: ${clip(oneLine(task.title), 100)}`, parts.filter(Boolean).join('\n\n') || 'Passed.');
    }),
  );
}

function writtenBy(task: Task): string[] {
  return stagesOf(task)
    .filter((stage) => !HARNESS_STAGES.includes(stage))
    .map(stageArtifact);
}

function filesOf({ files_modified }: BuilderContract): string[] {
  // The run's own files are named beside these, by shorter paths.
  const files = files_modified.filter((path) => !path.startsWith(`${STATE_FOLDER}/`));
  return files.length ? [`Changed: ${files.join(', ')}`] : [];
}
