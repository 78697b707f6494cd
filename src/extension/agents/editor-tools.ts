import * as vscode from 'vscode';
import { openRun } from '../../agent/drive.ts';
import { runWorkers } from '../../agent/workers.ts';
import { start } from '../../tools/lifecycle.ts';
import { callTool, TOOLS } from '../../tools/registry.ts';
import { titleOf, type Tool, type ToolContext } from '../../tools/tool.ts';
import { askInDialog } from '../cards/dialog.ts';
import { abortSignalOf } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { withAgents } from './editor-host.ts';
import { modelFromSetting } from './models.ts';

/** The sdlc_* tools for agent mode. The editor's tool confirmations can be skipped, so none of them counts as consent. */
export function registerEditorTools(services: Services): vscode.Disposable {
  const { projects } = services;
  let started: OpenProject | undefined;
  /** A run stays with the folder that it was started in, whichever file the person looks at meanwhile. */
  const projectFor = (tool: Tool) => {
    const current = tool.readOnly ? projects.toView() : projects.toWorkOn();
    if (tool === start) started = current;
    return started?.status && openRun(started.status) && projects.all.includes(started) ? started : current;
  };
  return vscode.Disposable.from(
    ...TOOLS.map((tool) =>
      vscode.lm.registerTool<object>(tool.name, {
        prepareInvocation: () => ({ invocationMessage: titleOf(tool) }),
        invoke: ({ input }, token) => invoke(services, projectFor(tool), tool, input, abortSignalOf(token)),
      }),
    ),
  );
}

export function editorToolContext(project: OpenProject, caller: string, signal: AbortSignal): ToolContext {
  const { ports } = project;
  return { ports, caller, signal, askPerson: (request) => askInDialog(ports, request) };
}

async function invoke({ log }: Services, project: OpenProject, tool: Tool, input: object, signal: AbortSignal) {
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
  return new vscode.LanguageModelToolResult(content.map(({ text }) => new vscode.LanguageModelTextPart(text)));
}
