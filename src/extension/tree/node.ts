import { resolve } from 'node:path';
import * as vscode from 'vscode';
import { clip, oneLine, visible } from '../../core/text.ts';
import type { FileView } from '../../protocol/views.ts';
import type { CommandTarget } from '../commands/target.schema.ts';
import type { OpenProject } from '../open-project.ts';
import { startOf } from '../places.ts';

/** A row. The editor passes it to inline actions, so it also says what it is about. */
export interface TreeNode extends vscode.TreeItem, Partial<CommandTarget> {
  description?: string;
  tooltip?: string;
  /** A list starts open. A function starts closed, and is called when the person opens the row. */
  children?: TreeNode[] | (() => TreeNode[] | Promise<TreeNode[]>);
}

const LONGEST_LABEL = 200;
const LONGEST_TOOLTIP = 3000;

const STATUS_ICONS = new Map<string, [icon: string, color: string]>([
  ['PASS', ['pass', 'testing.iconPassed']],
  ['DONE', ['pass-filled', 'testing.iconPassed']],
  ['FAIL', ['error', 'testing.iconFailed']],
  ['UNREADABLE', ['error', 'testing.iconFailed']],
  ['BLOCKED', ['circle-slash', 'testing.iconFailed']],
  ['WARN', ['warning', 'list.warningForeground']],
  ['NEEDS_CONTEXT', ['question', 'list.warningForeground']],
  ['CLARIFYING', ['question', 'list.warningForeground']],
  ['IN_PROGRESS', ['play-circle', 'charts.blue']],
  ['PAUSED', ['debug-pause', 'list.warningForeground']],
  ['CLOSED', ['archive', 'descriptionForeground']],
]);

/** Every row is made here, so that all of its text is plain, visible and bounded. */
export function node(label: string, icon: string | vscode.ThemeIcon, rest: TreeNode = {}): TreeNode {
  const { Collapsed, Expanded, None } = vscode.TreeItemCollapsibleState;
  const line = (text: string) => clip(oneLine(visible(text)), LONGEST_LABEL);
  const { children, description = '', tooltip = label } = rest;
  const collapsibleState = typeof children === 'function' ? Collapsed : children?.length ? Expanded : None;
  return {
    ...rest,
    label: line(label),
    description: line(description),
    tooltip: clip(visible(tooltip), LONGEST_TOOLTIP),
    iconPath: typeof icon === 'string' ? new vscode.ThemeIcon(icon) : icon,
    accessibilityInformation: { label: `${line(label)} ${line(description)}`.trim() },
    collapsibleState,
    // The editor remembers a row as it was, so one that is now to be open or closed needs a new id.
    id: rest.id && `${rest.id}#${collapsibleState}`,
  };
}

export function statusIcon(status: string): vscode.ThemeIcon {
  const [icon, color] = STATUS_ICONS.get(status) ?? ['circle-large-outline', 'descriptionForeground'];
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(color));
}

/** `line` counts from 1. */
export function openFile(file: string, line?: number): vscode.Command {
  const selection = line ? startOf(line) : undefined;
  return { command: 'vscode.open', title: 'Open', arguments: [vscode.Uri.file(file), { selection }] };
}

export function fileNode({ locations }: OpenProject, { title, path }: FileView): TreeNode {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return node(title, name.endsWith('.json') ? 'json' : 'file-text', {
    description: name === title ? undefined : name,
    tooltip: path,
    command: openFile(resolve(locations.state, path)),
  });
}

export function runCommand(name: string, target: CommandTarget): vscode.Command {
  return { command: `rstack.${name}`, title: name, arguments: [target] };
}
