import { loggedEventFormat, runActivityFormat } from '#formats';
import { runFile } from '../../core/formats/layout.ts';
import type { RunActivity } from '../../core/report/activity.schema.ts';
import { addEvent, noActivity } from '../../core/report/activity.ts';
import type { RunEvent } from '../../core/report/event.ts';
import type { Ports } from '../ports.ts';
import { catchUp, readTally, type Tally } from '../state/tally.ts';

const ACTIVITY: Tally<RunActivity> = {
  name: 'activity',
  format: runActivityFormat,
  initial: noActivity,
  mentions: ['type'],
  add(activity, record, offset) {
    if (loggedEventFormat.validate(record)) addEvent(activity, record, offset);
  },
};

export function eventsFile(runId: string): string {
  return runFile(runId, 'events.jsonl');
}

/** Call it with no lock held, so that little is left to read under one. */
export function catchUpOnActivity(ports: Ports, runId: string): Promise<void> {
  return catchUp(ports, eventsFile(runId), ACTIVITY);
}

export async function readActivity(ports: Ports, runId: string): Promise<RunActivity> {
  await catchUpOnActivity(ports, runId);
  return readTally(ports, eventsFile(runId), ACTIVITY);
}

/** As it will be once a transaction has appended its events. */
export function activityAfter(ports: Ports, runId: string, events: readonly RunEvent[]): RunActivity {
  const activity = readTally(ports, eventsFile(runId), ACTIVITY);
  const end = ports.store.state.size(eventsFile(runId)) ?? 0;
  for (const event of events) addEvent(activity, event, end);
  return activity;
}
