import type { PagePlace } from './page.schema.ts';

/** From the host to any page. */
export interface PageMessage {
  place: PagePlace;
  /** Absent if it could not be read. */
  snapshot?: unknown;
  /** Why the last intent or reading failed. */
  notice?: string;
}
