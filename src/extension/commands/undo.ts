import * as vscode from 'vscode';
import { accepted } from '../messages.ts';
import { askIfSeveral } from './ask.ts';
import { targetOf, type Command } from './register.ts';

/** Shows what undoing a task would do, on a card. For a task that is undone already, it offers the way back. */
export const undo: Command = async ({ projects, cards }, argument) => {
  const project = projects.toWorkOn();
  const { runId, taskId } = targetOf(argument);
  const all = await project.harness.undoableTasks(runId);
  const tasks = all.filter(({ id }) => id === (taskId ?? id));
  if (!tasks.length) throw new Error(`${taskId ?? 'This run'} has no source changes to undo.`);
  const choices = tasks.map((task) => ({
    label: `${task.undone ? 'Redo' : 'Undo'} ${task.id}`,
    detail: task.title,
    value: task,
  }));
  const task = await askIfSeveral('RStack: Undo a Task', 'Which task?', choices);
  if (!task) return;
  // The preview and the restore both work on the disk.
  await vscode.workspace.saveAll(false);
  accepted(await project.harness.askToUndo({ runId, taskId: task.id, redo: task.undone !== undefined }));
  await project.refresh();
  cards.show(project);
};
