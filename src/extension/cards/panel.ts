import { cardIntentFormat } from '#formats';
import { answerRequest } from '../../harness/answer.ts';
import type { CardIntent, CardsSnapshot } from '../../protocol/cards.ts';
import { accepted, requireTrust } from '../messages.ts';
import type { Page, PagePanel } from '../page-panel.ts';

export type CardsPanel = PagePanel<CardsSnapshot, CardIntent>;

/** The inbox. A click there is one of the three things that count as a person's consent. */
export const CARDS: Page<CardsSnapshot, CardIntent> = {
  name: 'cards',
  title: 'RStack Requests',
  intents: cardIntentFormat,
  // A key meant for something else could land on Approve.
  preserveFocus: true,

  async snapshot({ project }) {
    const { requests, next } = project.status ?? (await project.refresh());
    return { requests, next };
  },

  async handle({ artifact, digest, approved, comments }, { project }) {
    requireTrust();
    try {
      accepted(await answerRequest(project.ports, { artifact, digest, approved, comments, channel: 'card' }));
    } finally {
      await project.refresh();
    }
  },
};
