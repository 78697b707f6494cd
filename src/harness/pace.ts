/** Awaited after each item of a long loop, it lets the editor's other work run after every `batch` items. */
export function pacer(batch: number): () => Promise<unknown> | undefined {
  let count = 0;
  return () => (++count % batch ? undefined : new Promise(setImmediate));
}
