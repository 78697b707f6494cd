// Each webhook has a folder in the vault, named by a digest of its URL. Any process may queue a notice there. An editor
// that knows the URL leaves its process id there and sends them; otherwise a detached process does. No file holds a URL.
import { spawn } from 'node:child_process';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../core/digest.ts';
import type { WebhookNotice } from '../../core/notify/notice.schema.ts';
import { webhooksIn, type Webhook } from '../../core/notify/webhook.ts';
import type { Folder } from '../../harness/ports.ts';
import type { Webhooks } from '../../harness/report/ports.ts';
import { openFolder } from '../folder.ts';
import { INSTALLATION } from '../installation.ts';
import { makePrivateFolder, type Locations } from '../locations.ts';
import { isAlive } from '../processes.ts';

const OUTBOXES = 'outbox';
export const NOTICE_SUFFIX = '.notice';
export const LISTENER_PREFIX = 'listener-';

export function outboxOf(vault: string, { url }: Webhook): Folder {
  return openFolder(join(vault, OUTBOXES, sha256(url).slice(0, 16)));
}

function usableWebhooksIn(env: Readonly<Record<string, string | undefined>>): Webhook[] {
  return webhooksIn(env).filter((webhook) => 'url' in webhook);
}

/** The outboxes that an open editor is sending from. */
export function attendedOutboxes(vault: string): string[] {
  const outboxes = openFolder(join(vault, OUTBOXES));
  const isListening = (name: string) =>
    name.startsWith(LISTENER_PREFIX) && isAlive(Number(name.slice(LISTENER_PREFIX.length)));
  return outboxes
    .list('.')
    .filter((id) => outboxes.list(id).some(isListening))
    .map((id) => join(outboxes.root, id));
}

export function openWebhooks({ project, vault }: Locations, env: NodeJS.ProcessEnv): Webhooks {
  return {
    any: () => usableWebhooksIn(env).length > 0 || attendedOutboxes(vault).length > 0,
    post(notices) {
      const attended = attendedOutboxes(vault);
      const all = new Set([...attended, ...usableWebhooksIn(env).map((webhook) => outboxOf(vault, webhook).root)]);
      for (const outbox of all) queue(outbox, notices);
      if (all.size > attended.length) startSender(project, env);
    },
  };
}

function queue(outbox: string, notices: readonly WebhookNotice[]): void {
  makePrivateFolder(outbox);
  for (const [index, notice] of notices.entries()) {
    const name = `${Date.parse(notice.time)}-${String(index).padStart(3, '0')}-${crypto.randomUUID()}`;
    writeFileSync(join(outbox, name), JSON.stringify(notice));
    renameSync(join(outbox, name), join(outbox, name + NOTICE_SUFFIX));
  }
}

/** It shares no stream with this process, so whoever waits for this one does not wait for it. */
function startSender(project: string, env: NodeJS.ProcessEnv): void {
  spawn(process.execPath, [join(INSTALLATION, 'dist', 'rstack.cjs'), 'notify', '--flush', '--project', project], {
    env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  })
    // The notices stay queued for the next sender.
    .on('error', () => undefined)
    .unref();
}
