import { basename } from 'node:path';
import { announcedRequestsFormat } from '#formats';
import { sha256 } from '../../core/digest.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { WebhookNotice } from '../../core/notify/notice.schema.ts';
import { isAnnounced, messagesFor, waitingMessage, type Message } from '../../core/notify/notices.ts';
import { fitToSend } from '../../core/notify/payloads.ts';
import type { RunEvent } from '../../core/report/event.ts';
import type { Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import { listRequests } from '../requests/inbox.ts';
import { readStored, valueOf } from '../state/files.ts';
import { viewProject } from '../state/project.ts';
import { latestVerdict } from '../state/verdicts.ts';
import { readActivity } from './activity.ts';

const ANNOUNCED_FILE = 'announced-requests.json';

/** A notice for each event that a team cares about, and one for the requests that have begun to wait. */
export async function noticesOf(
  ports: Ports,
  runId: string | undefined,
  events: readonly RunEvent[],
): Promise<WebhookNotice[]> {
  const { run, requests } = await viewProject(ports, runId, (project) => ({
    run: project.run,
    requests: listRequests(ports, project),
  }));
  const messages = run && events.some(isAnnounced) ? await eventMessages(ports, run, events) : [];
  const waiting = newlyWaiting(ports, requests);
  if (waiting.length) messages.push(waitingMessage(waiting, run));
  return messages.map((message) => asNotice(ports, message, run));
}

export function asNotice(ports: Ports, message: Message, run?: Run): WebhookNotice {
  // Not the run's id: it is made from the goal, in a form that redaction would not recognise.
  const parts = ['RStack', basename(ports.project.root), run && `run of ${run.manifest.created_at}`];
  return fitToSend({ ...message, footer: parts.filter(Boolean).join(' · '), time: ports.now() });
}

async function eventMessages(ports: Ports, run: Run, events: readonly RunEvent[]): Promise<Message[]> {
  const activity = await readActivity(ports, run.id);
  return messagesFor(events, { run, activity, verdictOf: (taskId) => latestVerdict(ports, run.id, taskId) });
}

/** Most requests follow from the state and have no event. An agent that keeps knocking announces nothing new. */
function newlyWaiting(ports: Ports, requests: readonly Request[]): Request[] {
  const keyOf = ({ runId = '', artifact, digest }: Request) => sha256(`${runId} ${artifact} ${digest}`);
  const waiting = requests.filter(({ rejected }) => !rejected);
  const known =
    valueOf(readStored(ports, ports.store.vault, ANNOUNCED_FILE, { format: announcedRequestsFormat })) ?? [];
  const fresh = waiting.filter((request) => !known.includes(keyOf(request)));
  if (fresh.length || waiting.length !== known.length) {
    ports.store.cache(ANNOUNCED_FILE, JSON.stringify(waiting.map(keyOf)));
  }
  return fresh;
}
