import { setTimeout as sleep } from 'node:timers/promises';
import type { WebhookNotice } from '../../core/notify/notice.schema.ts';
import { payloadFor } from '../../core/notify/payloads.ts';
import type { Webhook } from '../../core/notify/webhook.ts';
import { errorCode } from '../folder.ts';

export interface Pace {
  /** Between two posts. Slack allows one a second, which is the strictest of the three. */
  gapMs: number;
  timeoutMs: number;
}

export const PACE: Pace = { gapMs: 1000, timeoutMs: 10_000 };
const MOST_TRIES = 4;
const LONGEST_PAUSE_MS = 120_000;

interface Outcome {
  failure?: string;
  worthRetrying?: boolean;
  /** How long the service asks to be left alone. */
  pauseMs?: number;
}

/** Posts one notice, again if that may help, and resolves to why it failed. It returns when the next may be posted. */
export async function send(webhook: Webhook, notice: WebhookNotice, pace: Pace, signal: AbortSignal) {
  for (let tries = 1; ; tries++) {
    const { failure, worthRetrying, pauseMs = 0 } = await postOnce(webhook, notice, pace);
    const again = worthRetrying && tries < MOST_TRIES && pauseMs <= LONGEST_PAUSE_MS;
    const pause = Math.max(Math.min(pauseMs, LONGEST_PAUSE_MS), pace.gapMs * (again ? 2 ** (tries - 1) : 1));
    await Promise.allSettled([sleep(pause, undefined, { signal })]);
    if (!again || signal.aborted) return failure;
  }
}

/** No failure repeats the error's own message, which may hold the URL. */
export async function postOnce({ service, url }: Webhook, notice: WebhookNotice, pace: Pace): Promise<Outcome> {
  try {
    const { ok, status, headers, body } = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(payloadFor(service, notice)),
      redirect: 'manual',
      signal: AbortSignal.timeout(pace.timeoutMs),
    });
    await body?.cancel();
    const usedUp = headers.get('x-ratelimit-remaining') === '0' ? headers.get('x-ratelimit-reset-after') : null;
    return {
      failure: ok ? undefined : `${service} answered with HTTP ${status}.`,
      worthRetrying: status === 429 || status >= 500,
      pauseMs: waitOf(headers.get('retry-after') ?? usedUp),
    };
  } catch (error) {
    const { name, cause } = error as Error;
    return { failure: `${service} could not be reached (${errorCode(cause) ?? name}).`, worthRetrying: true };
  }
}

/** Seconds, which may have a fraction, or a date. */
function waitOf(header: string | null): number {
  return header ? Number(header) * 1000 || Date.parse(header) - Date.now() || 0 : 0;
}
