import * as vscode from 'vscode';
import { RUN_CHANGE } from '../../core/approvals/names.ts';
import { wantsAttention } from '../../protocol/cards.ts';
import type { Request } from '../../protocol/views.ts';
import { inert } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { setting } from '../settings.ts';
import { isInDialog } from './dialog.ts';

/** Long enough for the command or the chat that raised a request to show it itself. */
const GRACE_MS = 1500;

/** Tells the person of requests that arrive while they look elsewhere. Those found at start-up only get the badge. */
export function registerAnnouncer({ projects, cards }: Services): vscode.Disposable {
  const known = new WeakMap<OpenProject, Set<string>>();
  let timer: NodeJS.Timeout | undefined;

  function announce(project: OpenProject, { artifact, title }: Request, others: number): void {
    const manner = setting('requests.announce');
    if (manner === 'card') cards.show(project, artifact);
    if (manner !== 'notification') return;
    const place = projects.all.length > 1 ? ` in ${project.folder.name}` : '';
    const text = `RStack needs you${place}: ${title}${others ? `, and ${others} more` : ''}`;
    void vscode.window
      .showInformationMessage(inert(text), 'Review')
      .then((choice) => choice && cards.show(project, artifact));
  }

  function lookForNews(): void {
    for (const project of projects.all) {
      const seen = known.get(project);
      if (!seen || !project.status) continue;
      const { requests } = project.status;
      const [first, ...others] = requests.filter(
        (request) => wantsAttention(request) && !isInDialog(request) && !seen.has(keyOf(request)),
      );
      known.set(project, new Set(requests.map(keyOf)));
      if (first && !cards.isShowing(project)) announce(project, first, others.length);
    }
  }

  const listener = projects.onDidChange(() => {
    for (const project of projects.all) {
      const waiting = project.status?.requests.map(keyOf);
      // Someone has touched the run's own records, which cannot wait and is not left to a setting.
      const tampered = project.status?.requests.find(({ artifact }) => artifact === RUN_CHANGE);
      if (tampered && known.get(project)?.has(keyOf(tampered)) === false) {
        known.get(project)?.add(keyOf(tampered));
        cards.show(project, RUN_CHANGE);
      }
      // One that was answered is forgotten at once, so that it is news when it comes back.
      if (waiting) known.set(project, new Set(waiting.filter((key) => known.get(project)?.has(key) ?? true)));
    }
    clearTimeout(timer);
    timer = setTimeout(lookForNews, GRACE_MS);
  });
  return vscode.Disposable.from(listener, { dispose: () => clearTimeout(timer) });
}

function keyOf({ runId = '', artifact }: Request): string {
  return `${runId}/${artifact}`;
}
