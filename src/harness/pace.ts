let lastTurn: Promise<unknown> = Promise.resolve();

/** Gives each caller a turn of the event loop to itself, so that work which begins together does not add up to one hold. */
export function ownTurn(): Promise<unknown> {
  return (lastTurn = lastTurn.then(() => new Promise(setImmediate)));
}

/** Awaited after each item of a long loop, it lets the editor's other work run after every `batch` items. */
export function pacer(batch: number): () => Promise<unknown> | undefined {
  let count = 0;
  return () => (++count % batch ? undefined : ownTurn());
}
