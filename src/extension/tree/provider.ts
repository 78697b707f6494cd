import * as vscode from 'vscode';
import { plural } from '../../core/text.ts';
import type { Services } from '../services.ts';
import { statusNodes, type TreeNode } from './nodes.ts';

export function registerTree({ projects }: Services): vscode.Disposable {
  const view = vscode.window.createTreeView<TreeNode>('rstack.run', {
    treeDataProvider: {
      onDidChangeTreeData: projects.onDidChange,
      getTreeItem: (node) => node,
      async getChildren(node) {
        const project = projects.current;
        if (node || !project) return node?.children ?? [];
        return statusNodes(project.status ?? (await project.refresh()));
      },
    },
  });
  const badge = projects.onDidChange(() => {
    const value = projects.current?.status?.requests.length ?? 0;
    view.badge = { value, tooltip: `${plural(value, 'request')} waiting` };
  });
  return vscode.Disposable.from(view, badge);
}
