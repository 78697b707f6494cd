/** Runs `work` one at a time. Calls that arrive meanwhile share the next run, which so sees all that they saw. */
export function inTurn<T>(work: () => Promise<T>): () => Promise<T> {
  let latest: Promise<unknown> = Promise.resolve();
  let queued: Promise<T> | undefined;
  const begin = () => {
    queued = undefined;
    return work();
  };
  return () => (latest = queued ??= latest.then(begin, begin));
}
