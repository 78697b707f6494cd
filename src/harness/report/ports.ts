import type { WebhookNotice } from '../../core/notify/notice.schema.ts';

/** The webhooks of whoever runs RStack. The project's files have no say in them. */
export interface Webhooks {
  any(): boolean;
  /** Queues the notices and returns at once. */
  post(notices: readonly WebhookNotice[]): void;
}
