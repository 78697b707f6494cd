import * as vscode from 'vscode';
import { runWorkers } from '../../agent/workers.ts';
import { start } from '../../tools/lifecycle.ts';
import { callTool, TOOLS } from '../../tools/registry.ts';
import { titleOf, type Tool, type ToolContext } from '../../tools/tool.ts';
import { askInDialog } from '../cards/dialog.ts';
import { abortSignalOf, requireTrust } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { withAgents } from './editor-host.ts';
import { folderAtWork, folderNamed, folderNote } from './folders.ts';
import { modelFromSetting } from './models.ts';

/** The sdlc_* tools for agent mode. The editor's tool confirmations can be skipped, so none of them counts as consent. */
export function registerEditorTools(services: Services): vscode.Disposable {
  const { projects } = services;
  let last: OpenProject | undefined;
  /** A call that names no folder goes where the last one went, unless it starts a run. */
  async function projectFor(tool: Tool, folder: unknown, runId: unknown): Promise<OpenProject> {
    const unnamed = tool === start ? projects.toView() : projects.find(last?.key);
    const project = folderNamed(projects, folder, runId) ?? unnamed ?? (await folderAtWork(projects));
    if (!tool.readOnly) requireTrust();
    return (last = project);
  }
  return vscode.Disposable.from(
    ...TOOLS.map((tool) =>
      vscode.lm.registerTool<Record<string, unknown>>(tool.name, {
        prepareInvocation: () => ({ invocationMessage: titleOf(tool) }),
        invoke: async ({ input: { folder, ...input } }, token) =>
          invoke(services, await projectFor(tool, folder, input.run_id), tool, input, abortSignalOf(token)),
      }),
    ),
  );
}

export function editorToolContext(project: OpenProject, caller: string, signal: AbortSignal): ToolContext {
  const { ports } = project;
  return { ports, caller, signal, askPerson: (request) => askInDialog(ports, request) };
}

async function invoke(
  { log, projects }: Services,
  project: OpenProject,
  tool: Tool,
  input: object,
  signal: AbortSignal,
) {
  const context: ToolContext = {
    ...editorToolContext(project, 'copilot', signal),
    // A tool is not told which model called it, and RStack spends no model that the person did not choose.
    async workers() {
      const model = await modelFromSetting('workerModel');
      if (!model) return undefined;
      return (...job) =>
        withAgents({ project, model, signal, report: (event) => log.debug(JSON.stringify(event)) }, (host) =>
          runWorkers(host, ...job),
        );
    },
  };
  const { content } = await callTool(context, tool.name, input);
  await project.refresh();
  const parts = content.map(({ text }) => new vscode.LanguageModelTextPart(folderNote(projects, project) + text));
  return new vscode.LanguageModelToolResult(parts);
}
