import { join } from 'node:path';
import * as vscode from 'vscode';
import { oneLine } from '../../core/text.ts';
import type { CheckView, Request, RunView, StatusView, TaskView } from '../../protocol/views.ts';

export interface TreeNode extends vscode.TreeItem {
  children?: TreeNode[];
}

const STATUS_ICONS: Record<string, [icon: string, color: string]> = {
  PASS: ['pass', 'testing.iconPassed'],
  DONE: ['pass-filled', 'testing.iconPassed'],
  FAIL: ['error', 'testing.iconFailed'],
  BLOCKED: ['circle-slash', 'testing.iconFailed'],
  WARN: ['warning', 'list.warningForeground'],
  NEEDS_CONTEXT: ['question', 'list.warningForeground'],
  IN_PROGRESS: ['play-circle', 'charts.blue'],
};

/** Empty when there is nothing to show, which brings up the welcome view. */
export function statusNodes({ run, next, requests, problems }: StatusView): TreeNode[] {
  const nextNode = node(`Next: ${next.text}`, new vscode.ThemeIcon('arrow-right'), {
    command: { command: 'rstack.next', title: 'Do the Next Action' },
  });
  return [
    ...problems.map((problem) => node(problem, statusIcon('FAIL'), {})),
    ...requests.map(requestNode),
    ...(run && next.kind !== 'done' && !requests.length && !problems.length ? [nextNode] : []),
    ...(run ? [runNode(run)] : []),
  ];
}

function requestNode({ title, reason }: Request): TreeNode {
  return node(title, new vscode.ThemeIcon('bell-dot', new vscode.ThemeColor('list.warningForeground')), {
    description: 'waiting for you',
    tooltip: reason,
    command: { command: 'rstack.review', title: 'Review' },
  });
}

function runNode(run: RunView): TreeNode {
  const plan = node('Plan', new vscode.ThemeIcon('checklist'), {
    description: [run.lane, run.testCommand ?? 'no test command'].filter(Boolean).join(' · '),
    command: open(join(run.folder, 'plan.md')),
  });
  return node(run.goal, statusIcon(run.status), {
    id: run.id,
    description: run.status,
    children: run.planned ? [plan, ...run.tasks.map((task) => taskNode(run, task))] : [],
  });
}

function taskNode(run: RunView, task: TaskView): TreeNode {
  const folder = join(run.folder, 'tasks', task.id);
  return node(task.id, statusIcon(task.status), {
    id: `${run.id}/${task.id}`,
    description: task.attempts ? `${task.status} · attempt ${task.attempts} of ${task.maxAttempts}` : task.status,
    tooltip: task.title,
    command: task.attempts ? open(join(folder, 'prompt.md')) : undefined,
    children: task.checks.map((check) => checkNode(check, folder)),
  });
}

function checkNode({ name, status, basis, evidence, output }: CheckView, taskFolder: string): TreeNode {
  return node(name, statusIcon(status), {
    description: `${basis} · ${oneLine(evidence)}`,
    tooltip: [`${status}: ${evidence}`, output].filter(Boolean).join('\n\n'),
    command: open(join(taskFolder, 'validation.json')),
  });
}

function node(label: string, iconPath: vscode.ThemeIcon, rest: TreeNode): TreeNode {
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  const accessibilityInformation = {
    label: oneLine(`${label} ${typeof rest.description === 'string' ? rest.description : ''}`),
  };
  return {
    label: oneLine(label),
    iconPath,
    accessibilityInformation,
    collapsibleState: rest.children?.length ? Expanded : None,
    ...rest,
    // The editor remembers a row as collapsed, so one that gains children needs a new id to appear open.
    id: rest.id && `${rest.id}${rest.children?.length ? '/' : ''}`,
  };
}

function statusIcon(status: string): vscode.ThemeIcon {
  const [icon, color] = STATUS_ICONS[status] ?? ['circle-large-outline', 'descriptionForeground'];
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(color));
}

function open(file: string): vscode.Command {
  return { command: 'vscode.open', title: 'Open', arguments: [vscode.Uri.file(file)] };
}
