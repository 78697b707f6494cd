import * as vscode from 'vscode';
import { parseWebhook, type Webhook } from '../../core/notify/webhook.ts';
import { PACE, postOnce } from '../../node/webhooks/send.ts';
import { notify, reportingErrors, warn } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';

/** One for each folder, so that a private project does not post to another team's channel. */
const secretName = ({ folder }: OpenProject) => `webhook:${folder.uri.toString()}`;

/** While a folder with a webhook is open, the editor posts what any process does in it, MCP servers and hooks too. */
export function registerWebhooks({ context, log, projects }: Services): vscode.Disposable {
  const attending = new Map<OpenProject, AbortController>();

  async function start(project: OpenProject): Promise<void> {
    attending.get(project)?.abort();
    const stop = new AbortController();
    attending.set(project, stop);
    const url = await context.secrets.get(secretName(project));
    const webhook = parseWebhook(url ?? '');
    if (!('url' in webhook)) return;
    const { attend } = await import('../../node/webhooks/flush.ts');
    if (stop.signal.aborted) return;
    let warned = false;
    const onFailure = (failure: string) => {
      log.warn(`Webhook: ${failure}`);
      if (!warned) warn(`A notification was not delivered. ${failure} The run is not affected.`);
      warned = true;
    };
    attend(project.locations.vault, webhook, { signal: stop.signal, onFailure });
  }

  function followFolders(): void {
    for (const [project, stop] of attending) {
      if (projects.all.includes(project)) continue;
      stop.abort();
      attending.delete(project);
    }
    for (const project of projects.all.filter((each) => each.isGoverned && !attending.has(each))) restart(project);
  }

  const restart = (project: OpenProject) => void reportingErrors(log, () => start(project));
  followFolders();
  return vscode.Disposable.from(
    projects.onDidChange(followFolders),
    context.secrets.onDidChange(({ key }) => projects.all.filter((each) => secretName(each) === key).forEach(restart)),
    { dispose: () => attending.forEach((stop) => stop.abort()) },
  );
}

/** It takes no URL as an argument: an agent can call any command, and only a person can type here. */
export async function setWebhook({ context, projects }: Services): Promise<void> {
  const project = projects.toWorkOn();
  const isSet = (await context.secrets.get(secretName(project))) !== undefined;
  const typed = await vscode.window.showInputBox({
    title: `Webhook for ${project.folder.name}`,
    prompt: `Paste a Slack, Discord or Teams webhook URL.${isSet ? ' Leave it empty to remove the present one.' : ''}`,
    password: true,
    ignoreFocusOut: true,
    validateInput(text) {
      const webhook = parseWebhook(text);
      return 'problem' in webhook && (text || !isSet) ? webhook.problem : undefined;
    },
  });
  if (typed === undefined) return;
  const webhook = parseWebhook(typed);
  if ('problem' in webhook) {
    await context.secrets.delete(secretName(project));
    notify('The webhook is removed.');
    return;
  }
  await context.secrets.store(secretName(project), webhook.url);
  await postTest(project, webhook);
}

async function postTest({ harness }: OpenProject, webhook: Webhook): Promise<void> {
  const progress = { location: vscode.ProgressLocation.Window, title: 'Posting a test message' };
  const { failure } = await vscode.window.withProgress(progress, async () =>
    postOnce(webhook, await harness.testNotice(), PACE),
  );
  if (failure) warn(`The webhook is saved, but the test message failed. ${failure}`);
  else notify(`The webhook is saved, and ${webhook.service} accepted a test message.`);
}
