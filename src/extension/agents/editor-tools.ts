import * as vscode from 'vscode';
import { runWorkers } from '../../agent/workers.ts';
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
  return vscode.Disposable.from(
    ...TOOLS.map((tool) =>
      vscode.lm.registerTool<object>(tool.name, {
        prepareInvocation: () => ({ invocationMessage: titleOf(tool) }),
        invoke: ({ input }, token) => invoke(services, tool, input, abortSignalOf(token)),
      }),
    ),
  );
}

export function editorToolContext(project: OpenProject, caller: string, signal: AbortSignal): ToolContext {
  const { ports } = project;
  return { ports, caller, signal, askPerson: (request) => askInDialog(ports, request) };
}

async function invoke({ projects, log }: Services, tool: Tool, input: object, signal: AbortSignal) {
  const project = tool.readOnly ? projects.toView() : projects.toWorkOn();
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
