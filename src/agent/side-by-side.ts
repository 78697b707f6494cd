/**
 * Runs the jobs, `most` at a time, and returns their results in order. After one throws, no more are started, and the
 * error waits until those under way have ended: nothing is left writing once the caller goes on.
 */
export async function sideBySide<T>(jobs: readonly (() => Promise<T>)[], most: number): Promise<T[]> {
  const queue = [...jobs.entries()];
  const results: T[] = [];
  const work = async () => {
    for (let next = queue.shift(); next; next = queue.shift()) {
      const [index, job] = next;
      results[index] = await job().catch((error: unknown) => {
        queue.length = 0;
        throw error;
      });
    }
  };
  const lanes = Array.from({ length: most }, work);
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
  return results;
}
