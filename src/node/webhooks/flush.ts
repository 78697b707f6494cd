import { rmSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { webhookDeliveryFormat, webhookNoticeFormat } from '#formats';
import { readJson } from '../../core/formats/reading.ts';
import type { WebhookDelivery } from '../../core/notify/notice.schema.ts';
import type { Webhook } from '../../core/notify/webhook.ts';
import { messageOf } from '../../core/text.ts';
import type { Folder } from '../../harness/ports.ts';
import { valueOf } from '../../harness/state/files.ts';
import { errorCode } from '../folder.ts';
import { makePrivateFolder } from '../locations.ts';
import { LISTENER_PREFIX, NOTICE_SUFFIX, outboxOf } from './outbox.ts';
import { PACE, send, type Pace } from './send.ts';

const LAST_DELIVERY = 'last.json';
/** After this, a notice is no longer news. */
const STALE_MS = 3_600_000;

interface Sending {
  signal: AbortSignal;
  onFailure?: (failure: string) => void;
  pace?: Pace;
}

/** Sends a webhook's queued notices in order. One process at a time does, which is what keeps to the rate limit. */
export async function flush(vault: string, webhook: Webhook, sending: Sending): Promise<void> {
  const outbox = outboxOf(vault, webhook);
  // Asked again after each release: a process that found the lock taken has left its notice to this one.
  while (queuedIn(outbox).length && !sending.signal.aborted) {
    // A lost lock can cost no more than a message out of turn, so it is not worth ending the process for.
    const release = await lockfile.lock(outbox.root, { onCompromised: () => undefined }).catch((error: unknown) => {
      if (errorCode(error) !== 'ELOCKED') throw error;
    });
    if (!release) return;
    try {
      const [name] = queuedIn(outbox);
      if (name) await deliver(outbox, name, webhook, sending);
    } finally {
      await release();
    }
  }
}

/** For the editor: sends whatever any process queues for this webhook, until the signal is aborted. */
export function attend(vault: string, webhook: Webhook, sending: Sending): void {
  const { signal, onFailure } = sending;
  const { root } = outboxOf(vault, webhook);
  const listener = join(root, `${LISTENER_PREFIX}${process.pid}`);
  const report = (error: unknown) => onFailure?.(messageOf(error));
  const sendQueued = () => void flush(vault, webhook, sending).catch(report);
  makePrivateFolder(root);
  watch(root, { signal }, (_, name) => name?.endsWith(NOTICE_SUFFIX) && sendQueued()).on('error', report);
  writeFileSync(listener, '');
  signal.addEventListener('abort', () => rmSync(listener, { force: true }));
  sendQueued();
}

export function queuedIn(outbox: Folder): string[] {
  return outbox
    .list('.')
    .filter((name) => name.endsWith(NOTICE_SUFFIX))
    .sort();
}

export function lastDelivery(outbox: Folder): WebhookDelivery | undefined {
  return valueOf(readJson(LAST_DELIVERY, outbox.read(LAST_DELIVERY), { format: webhookDeliveryFormat }));
}

/** The notice leaves the queue first: after a crash, a message is missing rather than repeated. */
async function deliver(outbox: Folder, name: string, webhook: Webhook, sending: Sending): Promise<void> {
  const notice = valueOf(readJson(name, outbox.read(name), { format: webhookNoticeFormat }));
  rmSync(join(outbox.root, name), { force: true });
  if (!notice || Date.now() - Date.parse(notice.time) > STALE_MS) return;
  const failure = await send(webhook, notice, sending.pace ?? PACE, sending.signal);
  const delivery: WebhookDelivery = { time: new Date().toISOString(), failure };
  writeFileSync(join(outbox.root, LAST_DELIVERY), JSON.stringify(delivery));
  if (failure) sending.onFailure?.(failure);
}
