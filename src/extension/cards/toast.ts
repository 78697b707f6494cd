import * as vscode from 'vscode';
import type { Request } from '../../protocol/views.ts';
import { inert } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';

/** About as long as the editor shows a message. After that the badge and the status bar go on telling. */
const SHOWN_MS = 15_000;

/**
 * Announces requests until they are answered or the inbox opens. It is shown as finished progress, because that is
 * the only notification that an extension can take back: a message would stay under the bell long after its answer.
 */
export function toast(
  { projects, cards }: Services,
  project: OpenProject,
  [first, ...others]: [Request, ...Request[]],
): void {
  const place = projects.all.length > 1 ? ` in ${project.folder.name}` : '';
  const text = `RStack needs you${place}: ${first.title}${others.length ? `, and ${others.length} more` : ''}`;
  const target = encodeURIComponent(JSON.stringify([{ folder: project.key, artifact: first.artifact }]));
  const title = `${inert(text)} · [Review](command:rstack.review?${target.replaceAll(')', '%29')})`;
  const stillWaits = ({ artifact }: Request) => project.status?.requests.some((each) => each.artifact === artifact);

  void vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title }, async (progress) => {
    progress.report({ increment: 100 });
    const listeners: vscode.Disposable[] = [];
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, SHOWN_MS);
      const onAnswer = project.onDidChange(() => [first, ...others].some(stillWaits) || resolve());
      listeners.push(cards.onDidShow(resolve), onAnswer, { dispose: () => clearTimeout(timer) });
    });
    vscode.Disposable.from(...listeners).dispose();
  });
}
