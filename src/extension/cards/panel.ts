import * as vscode from 'vscode';
import { cardIntentFormat } from '#formats';
import { messageOf } from '../../core/text.ts';
import { answerRequest } from '../../harness/answer.ts';
import type { CardIntent, CardsSnapshot } from '../../protocol/cards.ts';
import { accepted, requireTrust } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import { loadPage } from '../webview.ts';

/** The panel of approval cards. A click there is one of the three things that count as a person's consent. */
export class CardsPanel implements vscode.Disposable {
  private open: { panel: vscode.WebviewPanel; project: OpenProject } | undefined;

  constructor(private readonly extensionUri: vscode.Uri) {}

  show(project: OpenProject): void {
    if (this.open?.project === project) {
      this.open.panel.reveal(undefined, true);
      return;
    }
    this.dispose();
    // It must not take the focus: a key meant for something else could land on Approve.
    const place = { viewColumn: vscode.ViewColumn.Active, preserveFocus: true };
    const panel = vscode.window.createWebviewPanel('rstack.cards', 'RStack Requests', place);
    const listeners = vscode.Disposable.from(
      project.onDidChange(() => this.post()),
      panel.webview.onDidReceiveMessage((message: unknown) => {
        if (cardIntentFormat.validate(message)) void this.handle(project, message);
      }),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.open = undefined;
    });
    this.open = { panel, project };
    loadPage(panel.webview, this.extensionUri, 'cards');
  }

  dispose(): void {
    this.open?.panel.dispose();
  }

  private async handle(project: OpenProject, intent: CardIntent): Promise<void> {
    const notice = intent.type === 'answer' ? await answer(project, intent) : undefined;
    await project.refresh();
    this.post(notice);
  }

  private post(notice?: string): void {
    const status = this.open?.project.status;
    if (!status) return;
    const snapshot: CardsSnapshot = { requests: status.requests, next: status.next, notice };
    void this.open?.panel.webview.postMessage(snapshot);
  }
}

/** Resolves to the reason if the answer was not taken. */
async function answer({ ports }: OpenProject, intent: CardIntent & { type: 'answer' }): Promise<string | undefined> {
  const { artifact, digest, approved, comments } = intent;
  try {
    requireTrust();
    accepted(await answerRequest(ports, { artifact, digest, approved, comments, channel: 'card' }));
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}
