import { loggedEventFormat } from '#formats';
import { runFile } from '../../core/formats/layout.ts';
import type { RunEvent } from '../../core/report/event.ts';
import { messageOf } from '../../core/text.ts';
import { GRANTS_FILE } from '../guard/grants.ts';
import type { Ports, Store, Transaction } from '../ports.ts';
import { RAISED_REQUESTS_FILE } from '../state/project.ts';
import type { Webhooks } from './ports.ts';

/** What one transaction did that the outside may want to know. */
interface News {
  runId?: string;
  events: RunEvent[];
  requestsChanged: boolean;
}

const EVENTS_FILE = /^runs\/([^/]+)\/events\.jsonl$/;

/** The same store, where each commit also brings the run's copy and the webhooks up to date, outside the lock. */
export function reportingStore(store: Store, webhooks: Webhooks, portsOf: () => Ports): Store {
  return {
    ...store,
    async transact(decide, ...rest) {
      const news: News = { events: [], requestsChanged: false };
      const outcome = await store.transact((tx) => decide(overheard(tx, news)), ...rest);
      if (news.events.length || news.requestsChanged) await report({ ...portsOf(), store }, webhooks, news);
      return outcome;
    },
  };
}

function overheard(tx: Transaction, news: News): Transaction {
  return {
    ...tx,
    state: {
      ...tx.state,
      append(path, record) {
        tx.state.append(path, record);
        const runId = EVENTS_FILE.exec(path)?.[1];
        if (!runId || !loggedEventFormat.validate(record) || record.type.startsWith('tool_')) return;
        news.runId = runId;
        news.events.push(record);
      },
    },
    vault: {
      ...tx.vault,
      write(path, content) {
        tx.vault.write(path, content);
        // With no run there is no event, and the same action asked for again would seem to have been announced.
        if (path === RAISED_REQUESTS_FILE || path === GRANTS_FILE) news.requestsChanged = true;
      },
    },
  };
}

/** The change is already safe, so a failure here becomes an event and never reaches the caller. */
export async function report(
  ports: Ports,
  webhooks: Webhooks,
  { runId, events }: Pick<News, 'runId' | 'events'>,
): Promise<void> {
  const logAs = (type: string) => async (error: unknown) => {
    if (!runId) return;
    const event = { ts: ports.now(), type, error: messageOf(error) };
    await Promise.allSettled([ports.store.transact((tx) => tx.state.append(runFile(runId, 'events.jsonl'), event))]);
  };
  const notify = async () => {
    if (!webhooks.any()) return;
    const notices = await (await import('./announce.ts')).noticesOf(ports, runId, events);
    if (notices.length) webhooks.post(notices);
  };
  await Promise.resolve()
    .then(() => runId && ports.runCopies.update(runId))
    .catch(logAs('run_copy_failed'));
  await notify().catch(logAs('notification_failed'));
}
