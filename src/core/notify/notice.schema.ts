import { Type, type Static } from 'typebox';
import { oneOf, strings } from '../formats/parts.schema.ts';

/** One message for a team's channel, before it takes the form of a chat service. */
export type WebhookNotice = Static<typeof WebhookNotice>;
export const WebhookNotice = Type.Object({
  status: oneOf(['START', 'PASS', 'FAIL', 'BLOCKED', 'APPROVAL_PENDING', 'DONE', 'TEST']),
  title: Type.String(),
  text: Type.String(),
  facts: Type.Array(Type.Object({ name: Type.String(), value: Type.String() })),
  checks: strings(),
  footer: Type.String(),
  time: Type.String(),
});

export const AnnouncedRequests = strings();

export type WebhookDelivery = Static<typeof WebhookDelivery>;
export const WebhookDelivery = Type.Object({
  time: Type.String(),
  failure: Type.Optional(Type.String({ description: 'Why the message was given up. Never holds the URL.' })),
});
