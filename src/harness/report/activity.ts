import { loggedEventFormat, runActivityFormat } from '#formats';
import { runFile } from '../../core/formats/layout.ts';
import type { RunActivity } from '../../core/report/activity.schema.ts';
import { addEvent, noActivity } from '../../core/report/activity.ts';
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

export async function readActivity(ports: Ports, runId: string): Promise<RunActivity> {
  await catchUp(ports, eventsFile(runId), ACTIVITY);
  return readTally(ports, eventsFile(runId), ACTIVITY);
}
