import { redact } from '../secrets.ts';
import { clip, oneLine, visible } from '../text.ts';
import type { WebhookNotice } from './notice.schema.ts';
import type { Service } from './webhook.ts';

const GOOD = { hex: '#2da44e', teams: 'Good' };
const BAD = { hex: '#cf222e', teams: 'Attention' };
const WAITING = { hex: '#bf8700', teams: 'Warning' };
const NEUTRAL = { hex: '#0969da', teams: 'Accent' };
const COLOURS = {
  START: NEUTRAL,
  TEST: NEUTRAL,
  PASS: GOOD,
  DONE: GOOD,
  FAIL: BAD,
  BLOCKED: BAD,
  APPROVAL_PENDING: WAITING,
};
const MOST_FACTS = 10;
const MOST_CHECKS = 24;

/** The JSON body for a service. Nothing in it can ping, link or format, and it is within the service's limits. */
export function payloadFor(service: Service, notice: WebhookNotice): object {
  return { Slack: slack, Discord: discord, Teams: teams }[service](notice);
}

/** All that leaves the machine passes through here. */
export function fitToSend(notice: WebhookNotice): WebhookNotice {
  const line = (text: string, limit: number) => clip(visible(oneLine(redact(text))), limit);
  const left = notice.checks.length - MOST_CHECKS;
  return {
    ...notice,
    title: line(notice.title, 150),
    text: line(notice.text, 500),
    footer: line(notice.footer, 200),
    facts: notice.facts
      .map(({ name, value }) => ({ name, value: line(value, 160) }))
      .filter(({ value }) => value)
      .slice(0, MOST_FACTS),
    checks: [
      ...notice.checks.slice(0, MOST_CHECKS).map((check) => line(check, 70)),
      ...(left > 0 ? [`and ${left} more`] : []),
    ],
  };
}

function slack({ status, title, text, facts, checks, footer }: WebhookNotice): object {
  const escaped = (words: string, limit: number) =>
    clip(words.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'), limit).replace(/&\w*…$/, '…');
  const plain = (words: string, limit: number) => ({ type: 'plain_text', text: escaped(words, limit), emoji: false });
  const blocks = [
    text && { type: 'section', text: plain(text, 3000) },
    facts.length && { type: 'section', fields: facts.map(({ name, value }) => plain(`${name}: ${value}`, 2000)) },
    checks.length && { type: 'section', text: plain(checks.join('\n'), 3000) },
    { type: 'context', elements: [plain(footer, 2000)] },
  ];
  return {
    text: unpinged(escaped(title, 3000)),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [{ type: 'header', text: plain(title, 150) }],
    attachments: [{ color: COLOURS[status].hex, blocks: blocks.filter(Boolean) }],
  };
}

function discord({ status, title, text, facts, checks, footer, time }: WebhookNotice): object {
  const escaped = (words: string, limit: number) =>
    clip(words.replace(/[\\*_~`|<>[\]#]|:(?=\/\/)|^-/gm, '\\$&'), limit);
  const embed = {
    title: escaped(title, 256),
    description: escaped([text, checks.join('\n')].filter(Boolean).join('\n\n'), 3000) || undefined,
    color: Number.parseInt(COLOURS[status].hex.slice(1), 16),
    fields: facts.map(({ name, value }) => ({ name, value: escaped(value, 200), inline: true })),
    footer: { text: footer },
    timestamp: time,
  };
  return { embeds: [embed], allowed_mentions: { parse: [] } };
}

/** A TextRun is the one element that renders no Markdown. With no `msteams.entities`, nobody is mentioned. */
function teams({ status, title, text, facts, checks, footer }: WebhookNotice): object {
  const run = (words: string, style: object = {}) => ({ type: 'TextRun', text: words, ...style });
  const paragraph = (spacing: string, ...inlines: object[]) => ({ type: 'RichTextBlock', spacing, inlines });
  const spacingAt = (index: number) => (index ? 'None' : 'Default');
  const body = [
    paragraph('None', run(title, { size: 'Medium', weight: 'Bolder', color: COLOURS[status].teams })),
    ...(text ? [paragraph('Small', run(text))] : []),
    ...facts.map(({ name, value }, at) => paragraph(spacingAt(at), run(`${name}: `, { weight: 'Bolder' }), run(value))),
    ...checks.map((check, at) => paragraph(spacingAt(at), run(check))),
    paragraph('Default', run(footer, { size: 'Small', isSubtle: true })),
  ];
  const content = { type: 'AdaptiveCard', version: '1.4', body };
  return { type: 'message', attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }] };
}

/** Slack may turn a bare `@channel` in the notification text into a mention. A zero-width space stops it. */
function unpinged(text: string): string {
  return text.replaceAll('@', '@\u200b');
}
