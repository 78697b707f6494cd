import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import * as vscode from 'vscode';
import type { CheckView } from '../protocol/views.ts';
import type { OpenProject } from './open-project.ts';

export interface Place {
  file: string;
  /** Counts from 1. */
  line: number;
}

/** Where a finding points, under the folder's own spelling. A reviewer's verdict cannot point outside the project. */
export function placeOf(
  { folder, locations }: OpenProject,
  { file, line }: Pick<CheckView, 'file' | 'line'>,
): Place | undefined {
  const root = locations.project;
  const path = file && relative(root, resolve(root, file));
  if (!path || isAbsolute(path) || path.split(sep)[0] === '..') return undefined;
  return { file: join(folder.uri.fsPath, path), line: Math.max(1, Math.trunc(line ?? 1)) };
}

/** A file's path as the harness spells it. */
export function pathIn({ folder }: OpenProject, file: vscode.Uri): string {
  return relative(folder.uri.fsPath, file.fsPath).replaceAll(sep, '/');
}

export function startOf(line: number): vscode.Range {
  return new vscode.Range(line - 1, 0, line - 1, 0);
}

export async function showPlace({ file, line }: Place): Promise<void> {
  await vscode.window.showTextDocument(vscode.Uri.file(file), { selection: startOf(line) });
}
