import type { Request } from '../../../src/protocol/views.ts';

/** What the person has of one card: the version that they have read, and the words that they have typed. */
export class Reading {
  request: Request;
  seenDigest: string;
  comments = $state('');

  constructor(request: Request) {
    this.request = $state.raw(request);
    this.seenDigest = $state(request.digest);
  }

  /** Content that changed under the pointer must be acknowledged before it can be approved. */
  get stale(): boolean {
    return this.seenDigest !== this.request.digest;
  }

  /** What binds an answer to this version. */
  get shown(): { artifact: string; runId: string | undefined; digest: string; comments: string } {
    const { artifact, runId } = this.request;
    return { artifact, runId, digest: this.seenDigest, comments: this.comments };
  }
}

/** Cards keep their places and their comments. New ones go last, so that nothing is pushed under the pointer. */
export function follow(readings: Reading[], requests: Request[]): Reading[] {
  const isOf = ({ request }: Reading, { artifact, runId }: Request) =>
    request.artifact === artifact && request.runId === runId;
  const kept = readings.filter((reading) => {
    const latest = requests.find((request) => isOf(reading, request));
    if (latest) reading.request = latest;
    return latest;
  });
  const added = requests.filter((request) => !kept.some((reading) => isOf(reading, request)));
  return [...kept, ...added.map((request) => new Reading(request))];
}
