// Reads what the probe saw: the turns of the extension host's event loop, and V8's profile of the same time.

/** In ms: the longest wait between two turns, whoever caused it, and the most of one such wait that was RStack's. */
export function longestHolds(watched) {
  const { turns } = watched;
  const spans = rstackSpans(watched);
  const holds = turns.slice(1).map((end, index) => [turns[index], end]);
  const overlap = ([from, to], [start, end]) => Math.max(0, Math.min(to, end) - Math.max(from, start));
  const longest = (lengthOf) => Math.max(...holds.map(lengthOf)) / 1000;
  return {
    anyone: longest(([start, end]) => end - start),
    rstack: longest((hold) => spans.reduce((sum, span) => sum + overlap(span, hold), 0)),
  };
}

/** In ms, on the host's thread and in the worker. */
export function timeInRStack(watched) {
  if (!watched.workers) throw new Error("The probe did not see RStack's worker start.");
  return watched.inWorkers + rstackSpans(watched).reduce((sum, [from, to]) => sum + to - from, 0) / 1000;
}

/** When RStack's code was on the stack. A collection of garbage that interrupts it has no stack, and counts too. */
function rstackSpans({ profile: { nodes, samples, timeDeltas, startTime }, folder }) {
  const ours = new Set();
  for (const { id, callFrame, children = [] } of nodes) {
    if (ours.has(id) || callFrame.url.includes(folder)) for (const each of [id, ...children]) ours.add(each);
  }
  const collector = nodes.find(({ callFrame }) => callFrame.functionName === '(garbage collector)')?.id;
  const spans = [];
  let [time, isOurs] = [startTime, false];
  for (const [index, id] of samples.entries()) {
    isOurs = ours.has(id) || (isOurs && id === collector);
    if (isOurs) spans.push([time, time + timeDeltas[index]]);
    time += timeDeltas[index];
  }
  return spans;
}
