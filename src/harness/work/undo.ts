import { listed } from '../../core/checks/findings.ts';
import { sha256 } from '../../core/digest.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import { findTask, tasksOf, writesSource, type Run } from '../../core/run/run.ts';
import { redact } from '../../core/secrets.ts';
import { clip, plural } from '../../core/text.ts';
import type { Ports } from '../ports.ts';
import { recordAnswerOnSubject, type RequestKind } from '../requests/kind.ts';
import { changeRun, NO_RUN } from '../state/change.ts';
import { viewProject } from '../state/project.ts';

interface UndoInput {
  runId?: string;
  /** Defaults to the last task that changed source. */
  taskId?: string;
  /** Takes back the last undo instead. */
  redo?: boolean;
}

const LONGEST_PREVIEW = 100_000;

export const undo: RequestKind = {
  kind: 'undo',
  settle: recordAnswerOnSubject,
  async followUp(ports, { runId, taskId, payload = {} }, { approved }) {
    if (!approved) return;
    const { from = '', to = '', redo } = payload;
    const { conflicts } = await ports.workTree.restore(from, to);
    if (conflicts.length)
      throw new Error(`${listed(conflicts)} changed since the preview, so nothing was restored. Ask again.`);
    await changeRun(ports, runId, (draft) => {
      const task = findTask(draft.run, taskId);
      if (!task) return;
      // In a run that goes on, work that is gone cannot stay passed. A person asked, so doing it again is free.
      const reopens = task.status === 'PASS' && draft.run.manifest.status !== 'DONE';
      draft.updateTask(task, {
        undone: redo ? undefined : { from, to },
        ...(reopens && { status: 'READY', resumes: true }),
      });
      draft.event(redo ? 'task_redone' : 'task_undone', { task_id: task.id, from, to });
    });
  },
};

/** The tasks whose changes can be taken back, the latest first. */
export function undoableTasks(run: Run): Task[] {
  const hasChanges = (task: Task) => task.touched?.length || (writesSource(task) && task.base_tree && !task.passed);
  return tasksOf(run).filter(hasChanges).reverse();
}

/** Works out what undoing a task would do, and changes nothing. */
export async function previewUndo(ports: Ports, { runId, taskId, redo }: UndoInput): Promise<Request | Refusal> {
  const run = await viewProject(ports, runId, (project) => project.run);
  if (!run) return NO_RUN;
  const task = undoableTasks(run).find(({ id, undone }) => id === (taskId ?? id) && Boolean(undone) === Boolean(redo));
  if (!task) return refuse('nothing_to_undo', `${taskId ?? 'This run'} has nothing to ${redo ? 'redo' : 'undo'}.`);

  const { workTree } = ports;
  const now = await workTree.snapshot();
  const change = await changeToMake(ports, task, now);
  if (!change) return refuse('snapshot_lost', `The snapshots of ${task.id} are no longer in the private store.`);
  const { tree, conflicts } = await workTree.merge(now, change.from, change.to);
  if (conflicts.length) {
    const reason = `Nothing was changed: ${listed(conflicts)} changed again in the same place, or cannot be merged. Take those edits out, or undo the later task first.`;
    return refuse('conflict', reason, { conflicts });
  }
  const files = await workTree.changes(now, tree);
  if (!files.length) return refuse('nothing_to_undo', `The files already are as they would be.`);

  const verb = redo ? 'Redo' : 'Undo';
  const caution = change.isGuess
    ? ' The builder has not said which files are its own, so this is every change since the claim.'
    : '';
  const preview = redact(clip(await workTree.patch(now, tree), LONGEST_PREVIEW));
  return {
    kind: undo.kind,
    artifact: `${verb.toLowerCase()}:${task.id}`,
    runId: run.id,
    taskId: task.id,
    title: `${verb} the changes of ${task.id}`,
    reason: `This changes ${plural(files.length, 'file')}, and can be taken back.${caution || ' Other edits stay.'}`,
    sections: [
      {
        heading: 'Files',
        form: 'code',
        body: listed(
          files.map(({ change, path }) => `${change} ${path}`),
          200,
          '\n',
        ),
      },
      { heading: 'What will change', form: 'diff', body: preview },
    ],
    digest: sha256(`${now} ${tree}`),
    labels: { approve: verb, reject: 'Leave as is' },
    payload: { from: now, to: tree, ...(redo && { redo: 'true' }) },
  };
}

/** Puts the preview to a person. Only their answer restores code. */
export async function askToUndo(ports: Ports, input: UndoInput): Promise<Request | Refusal> {
  const request = await previewUndo(ports, input);
  if (isRefusal(request)) return request;
  return changeRun(ports, request.runId, (_, change) => {
    change.raise(request);
    return request;
  });
}

async function changeToMake({ workTree }: Ports, task: Task, now: string) {
  const { undone, base_tree, base_head, end_tree, touched = [] } = task;
  if (undone) return workTree.has(undone.to) ? { from: undone.to, to: undone.from, isGuess: false } : undefined;
  if (!base_tree || !workTree.has(base_tree)) return undefined;
  if (task.status !== 'IN_PROGRESS' && end_tree && touched.length && workTree.has(end_tree)) {
    return { from: end_tree, to: await workTree.graft(end_tree, base_tree, touched), isGuess: false };
  }
  return { from: now, to: base_head ? await workTree.advance(base_tree, base_head, now) : base_tree, isGuess: true };
}
