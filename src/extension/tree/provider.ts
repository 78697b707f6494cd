import * as vscode from 'vscode';
import { plural } from '../../core/text.ts';
import type { OpenProject } from '../open-project.ts';
import type { Projects } from '../projects.ts';
import type { Services } from '../services.ts';
import { historyNodes } from './history-nodes.ts';
import { node, runCommand, type TreeNode } from './node.ts';
import { statusNodes } from './nodes.ts';

export function registerTree({ projects }: Services): vscode.Disposable {
  const current = createView('rstack.run', projects, async (project) => {
    if (!project.outline) await project.refresh();
    const rows = project.outline ? statusNodes(project, project.outline) : [];
    const start = node('Start a run', 'add', { command: runCommand('start', { folder: project.key }) });
    return rows.length || projects.all.length === 1 ? rows : [start];
  });
  const history = createView('rstack.runs', projects, historyNodes);
  const listener = projects.onDidChange(() => {
    const value = projects.waiting;
    current.view.badge = { value, tooltip: `${plural(value, 'request')} waiting` };
    const hasRun = projects.all.some(({ status }) => status?.run);
    current.view.message =
      vscode.workspace.isTrusted || !hasRun ? undefined : 'Read-only until you trust this workspace.';
    void vscode.commands.executeCommand('setContext', 'rstack.hasRun', hasRun);
  });
  return vscode.Disposable.from(current, history, listener);
}

/** With several folders in the workspace, each has a row of its own. */
function createView(
  id: string,
  projects: Projects,
  rowsOf: (project: OpenProject) => TreeNode[] | Promise<TreeNode[]>,
): { view: vscode.TreeView<TreeNode> } & vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const folderNode = async (project: OpenProject) =>
    node(project.folder.name, 'root-folder', {
      id: project.key,
      description: project === projects.current ? 'current' : undefined,
      children: await rowsOf(project),
    });
  const view = vscode.window.createTreeView<TreeNode>(id, {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (row) => row,
      getChildren(row) {
        if (row) return typeof row.children === 'function' ? row.children() : row.children;
        const [first, second] = projects.all;
        return first && !second ? rowsOf(first) : Promise.all(projects.all.map(folderNode));
      },
    },
  });
  const listeners = [
    projects.onDidChange(() => changed.fire()),
    // On its first showing, the editor can leave the second of two open rows empty.
    view.onDidChangeVisibility(({ visible }) => visible && changed.fire()),
  ];
  return Object.assign(vscode.Disposable.from(view, changed, ...listeners), { view });
}
