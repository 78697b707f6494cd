import * as vscode from 'vscode';
import type { Request } from '../../protocol/views.ts';
import { registerCommand } from '../commands/register.ts';
import { inert } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';

/** About as long as the editor shows a message. After that the badge and the status bar go on telling. */
const SHOWN_MS = 15_000;

type Toast = (project: OpenProject, requests: [Request, ...Request[]]) => void;

/**
 * Announces requests until they are answered or the inbox opens. It is shown as finished progress, because that is
 * the only notification that an extension can take back: a message would stay under the bell long after its answer.
 * Progress has no close button, so it has a link for that.
 */
export function registerToasts(services: Services): vscode.Disposable & { toast: Toast } {
  const { projects, cards } = services;
  const hidden = new vscode.EventEmitter<void>();

  const toast: Toast = (project, requests) => {
    const [{ title: asked, artifact }, ...others] = requests;
    const place = projects.all.length > 1 ? ` in ${project.folder.name}` : '';
    const text = `${asked}${place}${others.length ? `, and ${others.length} more` : ''}`;
    const target = encodeURIComponent(JSON.stringify([{ folder: project.key, artifact }])).replaceAll(')', '%29');
    // The links come first, because the editor cuts off the end of a long line.
    const links = `[Review](command:rstack.review?${target}) · [Hide](command:rstack.hideToast)`;
    const title = `RStack needs you (${links}): ${inert(text)}`;
    const stillWaits = (request: Request) =>
      project.status?.requests.some((each) => each.artifact === request.artifact);

    void vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title }, async (progress) => {
      progress.report({ increment: 100 });
      const { promise: over, resolve } = Promise.withResolvers();
      const timer = setTimeout(resolve, SHOWN_MS);
      const onAnswer = project.onDidChange(() => requests.some(stillWaits) || resolve(undefined));
      const listeners = vscode.Disposable.from(cards.onDidShow(resolve), hidden.event(resolve), onAnswer);
      await over;
      clearTimeout(timer);
      listeners.dispose();
    });
  };

  const command = registerCommand(services, 'hideToast', () => hidden.fire());
  return Object.assign(vscode.Disposable.from(command, hidden), { toast });
}
