import { testMessage } from '../../core/notify/notices.ts';
import { WEBHOOK_VARIABLES, webhooksIn, type Webhook } from '../../core/notify/webhook.ts';
import { asNotice } from '../../harness/report/announce.ts';
import { flush, lastDelivery, queuedIn } from '../../node/webhooks/flush.ts';
import { attendedOutboxes, outboxOf } from '../../node/webhooks/outbox.ts';
import { PACE, postOnce } from '../../node/webhooks/send.ts';
import { print, printJson, type Command, type Invocation } from '../command.ts';

interface Standing {
  ok: boolean;
  text: string;
}

export const notify: Command = {
  usage: 'notify [--test | --flush] [--json]',
  summary: 'Show the Slack, Discord and Teams webhooks. --test posts a message; --flush posts what is queued',
  options: { test: { type: 'boolean' }, flush: { type: 'boolean' } },
  async run(invocation) {
    const { ports, options } = invocation;
    const webhooks = await Promise.all(
      webhooksIn(ports.env).map(async (webhook) => ({
        variable: webhook.variable,
        ...('url' in webhook ? await tryOut(invocation, webhook) : { ok: false, text: webhook.problem }),
      })),
    );
    const inEditor = attendedOutboxes(ports.locations.vault).length > 0;
    if (options.json) printJson({ webhooks, editor_is_sending: inEditor });
    else {
      for (const { variable, text } of webhooks) print(`${variable}: ${text}`);
      if (inEditor) print('The editor has a webhook, and posts for this project while it is open.');
      if (!webhooks.length) print(`No webhook is set here. Put its URL in ${WEBHOOK_VARIABLES[0]}.`);
    }
    return webhooks.every(({ ok }) => ok) && (webhooks.length > 0 || (inEditor && !options.test)) ? 0 : 1;
  },
};

async function tryOut({ ports, options, signal }: Invocation, webhook: Webhook): Promise<Standing> {
  if (options.test) {
    const { failure } = await postOnce(webhook, asNotice(ports, testMessage()), PACE);
    return { ok: !failure, text: failure ?? `${webhook.service} accepted a test message.` };
  }
  const { vault } = ports.locations;
  if (options.flush) await flush(vault, webhook, { signal });
  const outbox = outboxOf(vault, webhook);
  const last = lastDelivery(outbox);
  const latest = last ? `Last message, ${last.time}: ${last.failure ?? 'accepted.'}` : 'Nothing was posted yet.';
  return { ok: !last?.failure, text: `${webhook.service}, ${queuedIn(outbox).length} queued. ${latest}` };
}
