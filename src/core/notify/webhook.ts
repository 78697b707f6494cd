export type Service = 'Slack' | 'Discord' | 'Teams';

export interface Webhook {
  service: Service;
  /** A secret: whoever has it can post. */
  url: string;
}

/** Each takes a URL of any of the three services. */
export const WEBHOOK_VARIABLES = ['RSTACK_SLACK_WEBHOOK', 'RSTACK_DISCORD_WEBHOOK', 'RSTACK_TEAMS_WEBHOOK'] as const;

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** The service is told by the path, so that a relay on another host works too. No problem repeats the URL. */
export function parseWebhook(text: string): Webhook | { problem: string } {
  if (!URL.canParse(text.trim())) return { problem: 'This is not a URL.' };
  const url = new URL(text.trim());
  if (url.protocol !== 'https:' && !(url.protocol === 'http:' && LOOPBACK.includes(url.hostname))) {
    return { problem: 'A webhook URL is a secret, so it must begin with https://.' };
  }
  if (url.username || url.password) return { problem: 'A webhook URL cannot hold a user name or a password.' };
  if (url.hostname.endsWith('.webhook.office.com')) {
    return { problem: 'Office 365 connectors are retired. Create a webhook with the Workflows app in Teams.' };
  }
  if (/\/workflows\/[^/]+\/triggers\//.test(url.pathname)) return { service: 'Teams', url: url.href };
  if (!/^\/api(?:\/v\d+)?\/webhooks\/[^/]+\/[^/]+\/?$/.test(url.pathname)) return { service: 'Slack', url: url.href };
  // Without this, Discord reports no error for a message that it drops.
  url.searchParams.set('wait', 'true');
  return { service: 'Discord', url: url.href };
}

export function webhooksIn(env: Readonly<Record<string, string | undefined>>) {
  return WEBHOOK_VARIABLES.flatMap((variable) => {
    const text = env[variable];
    return text ? [{ variable, ...parseWebhook(text) }] : [];
  });
}
