import { join } from 'node:path';
import * as vscode from 'vscode';
import { describeProblem, type Problem } from '../../core/formats/reading.ts';
import { styleOf } from '../../protocol/card-kinds.ts';
import type { Request } from '../../protocol/views.ts';
import type { Outline } from '../../worker/outline.ts';
import { placeOf } from '../places.ts';
import type { OpenProject } from '../open-project.ts';
import { integrityNodes } from '../review/nodes.ts';
import { fileNode, node, openFile, runCommand, statusIcon, type TreeNode } from './node.ts';
import { taskNode, type RunScope } from './task-nodes.ts';

/** The rows under a run, in order. */
const RUN_PARTS: readonly ((scope: RunScope) => TreeNode[])[] = [
  planNodes,
  taskNodes,
  decisionNodes,
  integrityNodes,
  artifactNodes,
];

/** Empty when there is nothing to show, which brings up the welcome view. */
export function statusNodes(project: OpenProject, { status, artifacts }: Outline): TreeNode[] {
  const { run, next, requests, faults } = status;
  const showsNext =
    run && next.kind !== 'done' && !faults.length && !requests.some(({ artifact }) => artifact === next.artifact);
  const nextNode = node(`Next: ${next.text}`, 'arrow-right', { command: runCommand('next', { folder: project.key }) });
  return [
    ...faults.map((fault) => faultNode(project, fault)),
    ...requests.map((request) => requestNode(project, request)),
    ...(showsNext ? [nextNode] : []),
    ...(run ? [runNode({ project, run, artifacts, current: true })] : []),
  ];
}

export function runParts(scope: RunScope): TreeNode[] {
  return RUN_PARTS.flatMap((part) => part(scope));
}

export function faultNode(project: OpenProject, fault: Problem): TreeNode {
  const place = placeOf(project, fault);
  return node(describeProblem(fault), statusIcon('FAIL'), { command: place && openFile(place.file, place.line) });
}

function requestNode({ key: folder }: OpenProject, { kind, title, reason, artifact }: Request): TreeNode {
  return node(title, new vscode.ThemeIcon('bell-dot', new vscode.ThemeColor('list.warningForeground')), {
    folder,
    artifact,
    contextValue: 'request',
    description: styleOf(kind).label,
    tooltip: `${title}\n${reason}`,
    command: runCommand('review', { folder, artifact }),
  });
}

function runNode(scope: RunScope): TreeNode {
  const { project, run } = scope;
  return node(run.goal, statusIcon(run.standing), {
    id: `${project.key}/${run.id}`,
    folder: project.key,
    runId: run.id,
    contextValue: `run-${run.open ? 'open' : run.standing.toLowerCase()}`,
    description: run.standing,
    tooltip: `${run.goal}\n\n${run.standing}, ${run.mode} mode\n${run.id}`,
    children: runParts(scope),
  });
}

function planNodes({ run }: RunScope): TreeNode[] {
  const description = [run.lane, run.testCommand ?? 'no test command'].filter(Boolean).join(' · ');
  return run.planned
    ? [node('Plan', 'checklist', { description, command: openFile(join(run.folder, 'plan.md')) })]
    : [];
}

function taskNodes(scope: RunScope): TreeNode[] {
  return scope.run.tasks.map((task) => taskNode(scope, task));
}

function decisionNodes({ project: { key: folder }, run, current }: RunScope): TreeNode[] {
  const children = run.decisions.map(({ id, question, status, resolution, before }) => {
    const answerable = status === 'pending' && current && run.open;
    const outcome = status === 'pending' ? `before ${before}` : `${status}: ${resolution ?? ''}`;
    return node(question, status === 'pending' ? statusIcon('NEEDS_CONTEXT') : 'check', {
      folder,
      decisionId: id,
      contextValue: answerable ? 'decision-pending' : undefined,
      description: outcome,
      tooltip: `${id}: ${question}\n${outcome}`,
      command: answerable
        ? runCommand('decide', { folder, decisionId: id })
        : openFile(join(run.folder, 'decisions.json')),
    });
  });
  return children.length ? [node('Decisions', 'law', { id: `${folder}/${run.id}/decisions`, children })] : [];
}

function artifactNodes({ project, run, artifacts }: RunScope): TreeNode[] {
  if (!artifacts.length) return [];
  const children = () => artifacts.map((file) => fileNode(project, file));
  return [
    node('Artifacts', 'files', {
      id: `${project.key}/${run.id}/artifacts`,
      description: String(artifacts.length),
      children,
    }),
  ];
}
