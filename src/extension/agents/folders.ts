// In a workspace of several folders, a run stays with its own, whichever file the person looks at meanwhile.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { openRun } from '../../protocol/turns.ts';
import { runFile } from '../../core/formats/layout.ts';
import { folderCalled, noteOnFolders } from '../../core/workspace.ts';
import type { OpenProject } from '../open-project.ts';
import type { Projects } from '../projects.ts';

/** The current folder, unless it has no such run and just one other has. */
export async function folderAtWork(projects: Projects, runOf = openRun): Promise<OpenProject> {
  const current = projects.toView();
  if (projects.all.length === 1) return current;
  const statuses = await Promise.all(projects.all.map((project) => project.refresh()));
  const [only, another] = projects.all.filter((_, index) => statuses[index] && runOf(statuses[index]));
  return only && !another ? only : current;
}

/** The folder that a tool call names, by itself or through its run. */
export function folderNamed({ all }: Projects, folder: unknown, runId: unknown): OpenProject | undefined {
  if (!folder) {
    const hasRun = ({ locations }: OpenProject) => existsSync(join(locations.state, runFile(String(runId), '.')));
    return all.length > 1 && typeof runId === 'string' && runId ? all.find(hasRun) : undefined;
  }
  const folders = all.map((project) => ({ project, name: project.folder.name, path: project.folder.uri.fsPath }));
  return folderCalled(folders, folder).project;
}

export function folderNote({ all }: Projects, project: OpenProject): string {
  const others = all
    .filter((other) => other !== project)
    .map(({ folder, status }) => ({ name: folder.name, hasOpenRun: !!status && !!openRun(status) }));
  return noteOnFolders(project.folder.uri.fsPath, others);
}
