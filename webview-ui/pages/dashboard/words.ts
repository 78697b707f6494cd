import { inWords } from '../../../src/protocol/dashboard.ts';

export type Tone = 'good' | 'bad' | 'busy' | 'waiting' | 'idle' | 'absent';

const STATUSES = new Map<string, [Tone, string?]>([
  ['PASS', ['good', 'Passed']],
  ['DONE', ['good']],
  ['APPROVED', ['good']],
  ['FAIL', ['bad', 'Failed']],
  ['BLOCKED', ['bad']],
  ['REJECTED', ['bad']],
  ['UNREADABLE', ['bad']],
  ['IN_PROGRESS', ['busy']],
  ['WARN', ['waiting', 'Warning']],
  ['WAITING', ['waiting']],
  ['NEEDS_CONTEXT', ['waiting', 'Needs an answer']],
  ['CLARIFYING', ['waiting']],
  ['CLOSED', ['absent']],
  ['PAUSED', ['waiting']],
  ['OUTSIDE_LANE', ['absent', 'Not in this lane']],
]);

const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const DAY_AND_TIME = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: 'numeric',
  hourCycle: 'h23',
});
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });

export function toneOf(status: string): Tone {
  return STATUSES.get(status)?.[0] ?? 'idle';
}

export function statusInWords(status: string): string {
  return STATUSES.get(status)?.[1] ?? inWords(status);
}

export function dateAndTime(time: number): string {
  return time ? DATE_AND_TIME.format(time) : '';
}

export function dayAndTime(time: number): string {
  return DAY_AND_TIME.format(time);
}

export function timeOfDay(time: number): string {
  return time ? TIME.format(time) : '';
}
