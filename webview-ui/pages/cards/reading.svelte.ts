import type { PlacedRequest } from '../../../src/protocol/cards.ts';

/** What the person has of one card: the version that they have read, and the words that they have typed. */
export class Reading {
  request: PlacedRequest;
  seenDigest: string;
  comments: string;

  constructor(request: PlacedRequest, comments = '') {
    this.comments = $state(comments);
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
export function follow(readings: Reading[], requests: PlacedRequest[], drafts: Record<string, string>): Reading[] {
  const kept = readings.filter((reading) => {
    const latest = requests.find((request) => keyOf(request) === keyOf(reading.request));
    if (latest) reading.request = latest;
    return latest;
  });
  const added = requests.filter((request) => !kept.some((reading) => keyOf(reading.request) === keyOf(request)));
  return [...kept, ...added.map((request) => new Reading(request, drafts[keyOf(request)]))];
}

export function draftsOf(readings: Reading[]): Record<string, string> {
  return Object.fromEntries(
    readings.flatMap(({ request, comments }) => (comments ? [[keyOf(request), comments]] : [])),
  );
}

function keyOf({ place, runId, artifact }: PlacedRequest): string {
  return JSON.stringify([place.key, runId, artifact]);
}
