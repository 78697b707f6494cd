/** `deadline` rejects once the time is up. Most calls wait for nothing, and are answered before the timer is even set. */
export function deadlineIn(ms: number): { deadline: Promise<never>; cancel: () => void } {
  let timer: NodeJS.Timeout | undefined;
  let isCancelled = false;
  const deadline = new Promise<never>((_, reject) => {
    const start = () => {
      if (!isCancelled) timer = setTimeout(() => reject(new Error(`it had no answer after ${ms / 1000} s`)), ms);
    };
    // A tick that is asked for from a promise runs once all promises have got as far as they can.
    void Promise.resolve().then(() => process.nextTick(start));
  });
  const cancel = () => {
    isCancelled = true;
    if (timer) clearTimeout(timer);
  };
  return { deadline, cancel };
}
