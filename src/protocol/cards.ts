import type { NextAction, Request } from './views.ts';

export type { CardIntent } from './cards.schema.ts';
export { visible } from '../core/text.ts';

/** From the host to the approval cards. */
export interface CardsSnapshot {
  requests: Request[];
  next: NextAction;
}
