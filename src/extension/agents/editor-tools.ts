import * as vscode from 'vscode';
import { abortSignalOf, requireTrust } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { folderAtWork, folderNamed, folderNote } from './folders.ts';
import { lenderFor } from './lender.ts';

interface Manifest {
  contributes: { languageModelTools: { name: string; displayName: string }[] };
}

/** The sdlc_* tools for agent mode. The editor's tool confirmations can be skipped, so none of them counts as consent. */
export function registerEditorTools(services: Services): vscode.Disposable {
  const { context, projects } = services;
  let last: OpenProject | undefined;
  /** A call that names no folder goes where the last one went, unless it starts a run. */
  async function projectFor(tool: string, folder: unknown, runId: unknown): Promise<OpenProject> {
    const unnamed = tool === 'sdlc_start' ? projects.toView() : projects.find(last?.key);
    const project = folderNamed(projects, folder, runId) ?? unnamed ?? (await folderAtWork(projects));
    if (!(await project.harness.isReadOnlyTool(tool))) requireTrust();
    return (last = project);
  }
  return vscode.Disposable.from(
    ...(context.extension.packageJSON as Manifest).contributes.languageModelTools.map(({ name, displayName }) =>
      vscode.lm.registerTool<Record<string, unknown>>(name, {
        prepareInvocation: () => ({ invocationMessage: displayName }),
        invoke: async ({ input: { folder, ...input } }, token) =>
          invoke(services, await projectFor(name, folder, input.run_id), name, input, abortSignalOf(token)),
      }),
    ),
  );
}

async function invoke(
  { log, projects }: Services,
  project: OpenProject,
  tool: string,
  input: object,
  signal: AbortSignal,
) {
  // A tool is not told which model called it, so it has none to lend.
  const lender = lenderFor(project, { signal, report: (event) => log.debug(JSON.stringify(event)) });
  const { content } = await project.harness.callToolForAgent(lender, tool, input);
  await project.refresh();
  const parts = content.map(({ text }) => new vscode.LanguageModelTextPart(folderNote(projects, project) + text));
  return new vscode.LanguageModelToolResult(parts);
}
