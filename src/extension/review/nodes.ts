import * as vscode from 'vscode';
import { node, runCommand, statusIcon, type TreeNode } from '../tree/node.ts';
import type { RunScope } from '../tree/task-nodes.ts';

const MOST_ROWS = 100;

/** Whether what is on disk is what was approved and checked, with a row for each file that is not. */
export function integrityNodes({ project, run, current }: RunScope): TreeNode[] {
  const target = { folder: project.key, runId: run.id };
  const command = runCommand('reviewArtifacts', target);
  const integrity = current ? project.integrity : undefined;
  if (!run.planned) return [];
  if (!integrity) return [node('Evidence', 'shield', { command })];

  const { tone, headline, findings, drifted } = integrity;
  const warning = new vscode.ThemeIcon('diff-modified', new vscode.ThemeColor('list.errorForeground'));
  const good = new vscode.ThemeIcon('verified', new vscode.ThemeColor('testing.iconPassed'));
  const children = [
    ...findings.map((finding) => node(finding, statusIcon('FAIL'), { command })),
    ...drifted.map(({ label, path, note }) =>
      node(label, warning, {
        description: 'drifted',
        tooltip: note,
        command: runCommand('reviewArtifacts', { ...target, artifact: path }),
      }),
    ),
  ].slice(0, MOST_ROWS);
  return [
    node('Evidence', { good, bad: statusIcon('WARN'), neutral: 'shield' }[tone], {
      ...target,
      id: `${project.key}/${run.id}/evidence`,
      description: headline,
      tooltip: headline,
      contextValue: drifted.length ? 'evidence-drifted' : 'evidence',
      command,
      children,
    }),
  ];
}
