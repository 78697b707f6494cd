import * as vscode from 'vscode';
import { viewProject } from '../../harness/state/project.ts';
import { askToUndo, undoableTasks } from '../../harness/work/undo.ts';
import { accepted } from '../messages.ts';
import { askChoice } from './ask.ts';
import { targetOf, type Command } from './register.ts';

/** Shows what undoing a task would do, on a card. For a task that is undone already, it offers the way back. */
export const undo: Command = async ({ projects, cards }, argument) => {
  const project = projects.toWorkOn();
  const { runId, taskId } = targetOf(argument);
  const all = await viewProject(project.ports, runId, ({ run }) => (run ? undoableTasks(run) : []));
  const tasks = all.filter(({ id }) => id === (taskId ?? id));
  if (!tasks.length) throw new Error(`${taskId ?? 'This run'} has no source changes to undo.`);
  const choices = tasks.map((task) => ({
    label: `${task.undone ? 'Redo' : 'Undo'} ${task.id}`,
    detail: task.title,
    value: task,
  }));
  const task = tasks.length > 1 ? await askChoice('RStack: Undo a Task', 'Which task?', choices) : tasks[0];
  if (!task) return;
  // The preview and the restore both work on the disk.
  await vscode.workspace.saveAll(false);
  accepted(await askToUndo(project.ports, { runId, taskId: task.id, redo: task.undone !== undefined }));
  await project.refresh();
  cards.show(project);
};
