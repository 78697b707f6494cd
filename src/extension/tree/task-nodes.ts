import { join } from 'node:path';
import { plural } from '../../core/text.ts';
import { describeAttempts } from '../../protocol/plain-text.ts';
import type { CheckView, FileView, RunView, TaskView } from '../../protocol/views.ts';
import { placeOf } from '../places.ts';
import type { OpenProject } from '../open-project.ts';
import { fileNode, node, openFile, statusIcon, type TreeNode } from './node.ts';

export interface RunScope {
  project: OpenProject;
  run: RunView;
  artifacts: FileView[];
  /** Commands act on the current run, so the rows of another only show. */
  current: boolean;
}

export function taskNode(scope: RunScope, task: TaskView): TreeNode {
  const { project, run, current } = scope;
  const folder = join(run.folder, 'tasks', task.id);
  const id = `${project.key}/${run.id}/${task.id}`;
  const children = [...checkNodes(project, task.checks, id, folder), ...attemptNodes(scope, task, id)];
  const folded = task.status === 'PASS' && run.tasks.length > 1 && children.length > 0;
  const action = task.status === 'IN_PROGRESS' ? 'task-claimed' : task.ready ? 'task-ready' : 'task';
  return node(task.id, statusIcon(task.status), {
    id,
    folder: project.key,
    runId: run.id,
    taskId: task.id,
    contextValue: current ? action : undefined,
    description: [task.status, describeAttempts(task)].filter(Boolean).join(' · '),
    tooltip: `${task.title}\nStages: ${task.stages.join(', ')}`,
    command: task.attempts ? openFile(join(folder, 'prompt.md')) : undefined,
    children: folded ? () => children : children,
  });
}

/** Failures, warnings and the tests stand alone. The other passes fold into one row. */
function checkNodes(project: OpenProject, checks: CheckView[], id: string, folder: string): TreeNode[] {
  const toNode = (check: CheckView) => checkNode(project, check, join(folder, 'validation.json'));
  const failed = checks.filter(({ status }) => status === 'FAIL');
  const notable = checks.filter(({ status, name }) => (status === 'PASS' ? name === 'tests_pass' : status !== 'FAIL'));
  const passed = checks.filter((check) => !failed.includes(check) && !notable.includes(check));
  const label = `${plural(passed.length, passed.length < checks.length ? 'other check' : 'check')} passed`;
  const fold = node(label, statusIcon('PASS'), { id: `${id}/passed`, children: () => passed.map(toNode) });
  return [...[...failed, ...notable].map(toNode), ...(passed.length ? [fold] : [])];
}

function checkNode(project: OpenProject, check: CheckView, verdictFile: string): TreeNode {
  const { title, name, status, basis, evidence, output } = check;
  const place = placeOf(project, check);
  const row = node(title, statusIcon(status), {
    description: `${basis} · ${evidence}`,
    tooltip: [`${status} (${basis}): ${name}`, evidence, output].filter(Boolean).join('\n\n'),
    command: place ? openFile(place.file, place.line) : openFile(verdictFile),
  });
  // On screen only the icon gives the outcome.
  return { ...row, accessibilityInformation: { label: `${row.accessibilityInformation?.label ?? ''} ${status}` } };
}

function attemptNodes({ project, run }: RunScope, task: TaskView, taskId: string): TreeNode[] {
  if (!task.attempts) return [];
  const attemptNode = async (number: number) => {
    const { status, checks, files } = await project.harness.readAttempt(run.id, task.id, number);
    const id = `${taskId}/${number}`;
    const folder = join(run.folder, 'tasks', task.id, 'attempts', String(number));
    const open = number === task.attempts && task.status === 'IN_PROGRESS';
    return node(`Attempt ${number}`, statusIcon(status ?? (open ? task.status : '')), {
      id,
      description: status ?? (open ? 'under way' : 'no verdict'),
      children: () => [...checkNodes(project, checks, id, folder), ...files.map((file) => fileNode(project, file))],
    });
  };
  const children = () =>
    Promise.all(Array.from({ length: task.attempts }, (_, index) => attemptNode(task.attempts - index)));
  return [node('Attempts', 'history', { id: `${taskId}/attempts`, description: String(task.attempts), children })];
}
