import * as vscode from 'vscode';
import { driveToGate } from '../../agent/drive.ts';
import { askingGuard } from '../../agent/guard.ts';
import type { AgentHost } from '../../agent/host.ts';
import type { StatusView } from '../../protocol/views.ts';
import { allowsCommand } from '../cards/dialog.ts';
import { abortSignalOf } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { editorModel } from './editor-model.ts';
import { editorWorkspace } from './editor-workspace.ts';
import type { Reply } from './reply.ts';

export interface ChatTurn {
  services: Services;
  project: OpenProject;
  model: vscode.LanguageModelChat;
  reply: Reply;
  token: vscode.CancellationToken;
}

/** Drives a run with the person's model. At a gate it opens the card, waits for the answer, and goes on. */
export async function driveInChat({ services, project, model, reply, token }: ChatTurn, runId: string): Promise<void> {
  const host: AgentHost = {
    ports: project.ports,
    model: editorModel(model, token),
    workspace: editorWorkspace(project),
    guard: askingGuard(allowsCommand),
    signal: abortSignalOf(token),
    report: (event) => reply.event(project, event),
  };
  for (;;) {
    const { status, refusal } = await driveToGate(host, runId);
    if (refusal) reply.say(refusal.reason);
    const request = status.requests.find(({ artifact }) => artifact === status.next.artifact);
    if (!request) {
      reply.say(
        status.next.kind === 'done'
          ? 'The run is DONE. The RStack panel shows the evidence.'
          : `Next: ${status.next.text}`,
      );
      return;
    }
    reply.say(request.reason);
    reply.button(request.title, 'rstack.review');
    reply.progress('Waiting for your answer');
    await project.refresh();
    services.cards.show(project);
    await until(project, token, ({ requests }) => !requests.some(({ artifact }) => artifact === request.artifact));
  }
}

function until(
  project: OpenProject,
  token: vscode.CancellationToken,
  holds: (status: StatusView) => boolean,
): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      if (!token.isCancellationRequested && !(project.status && holds(project.status))) return;
      listeners.dispose();
      resolve();
    };
    const listeners = vscode.Disposable.from(project.onDidChange(check), token.onCancellationRequested(check));
    check();
  });
}
