import * as vscode from 'vscode';
import { RUN_CHANGE } from '../../core/approvals/names.ts';
import { wantsAttention } from '../../protocol/cards.ts';
import type { Request } from '../../protocol/views.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { setting } from '../settings.ts';
import { isInDialog } from './dialog.ts';
import { registerToasts } from './toast.ts';

/** Long enough for the command or the chat that raised a request to show it itself. */
const GRACE_MS = 1500;

/** Tells the person of requests that arrive while they look elsewhere. Those found at start-up only get the badge. */
export function registerAnnouncer(services: Services): vscode.Disposable {
  const { projects, cards } = services;
  const toasts = registerToasts(services);
  const known = new WeakMap<OpenProject, Set<string>>();
  let timer: NodeJS.Timeout | undefined;

  function lookForNews(): void {
    for (const project of projects.all) {
      const seen = known.get(project);
      if (!seen || !project.status) continue;
      const { requests } = project.status;
      const [first, ...others] = requests.filter(
        (request) => wantsAttention(request) && !isInDialog(request) && !seen.has(keyOf(request)),
      );
      known.set(project, new Set(requests.map(keyOf)));
      if (!first || cards.isShowing(project)) continue;
      const manner = setting('requests.announce');
      if (manner === 'card') cards.show(project, first.artifact);
      if (manner === 'notification') toasts.toast(project, [first, ...others]);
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
  return vscode.Disposable.from(listener, toasts, { dispose: () => clearTimeout(timer) });
}

function keyOf({ runId = '', artifact }: Request): string {
  return `${runId}/${artifact}`;
}
