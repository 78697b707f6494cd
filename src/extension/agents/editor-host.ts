import { setTimeout as sleep } from 'node:timers/promises';
import type * as vscode from 'vscode';
import type { AgentHost } from '../../agent/host.ts';
import { askInDialog } from '../cards/dialog.ts';
import type { OpenProject } from '../open-project.ts';
import { editorModel } from './editor-model.ts';
import { editorWorkspace } from './editor-workspace.ts';
import { modelFromSetting } from './models.ts';

const busy = new WeakSet<OpenProject>();

export interface Employment extends Pick<AgentHost, 'signal' | 'report'> {
  project: OpenProject;
  model: vscode.LanguageModelChat;
}

/** Puts our agents to work on a project. One job at a time: two would both build the claimed task. */
export async function withAgents<T>(
  { project, model, signal, report }: Employment,
  job: (host: AgentHost) => Promise<T>,
): Promise<T> {
  if (busy.has(project))
    throw new Error('RStack is already at work in this folder. Let it finish, or cancel it first.');
  const { ports } = project;
  busy.add(project);
  try {
    return await job({
      ports,
      signal,
      report,
      model: editorModel(model),
      workspace: editorWorkspace(project),
      askPerson: (request) => askInDialog(ports, request),
      wait: (milliseconds) => sleep(milliseconds, undefined, { signal }),
      async escalatedModel() {
        const stronger = await modelFromSetting('escalatedModel', ports.env.RSTACK_ESCALATED_MODEL);
        return stronger && editorModel(stronger);
      },
    });
  } finally {
    busy.delete(project);
  }
}
