interface Stretch {
  start: number;
  end: number;
}

/** Places are from 0 to 1. */
interface TimeScale {
  placeOf: (time: number) => number;
  timeAt: (place: number) => number;
  /** The pauses that are drawn shorter than they were. */
  folds: Stretch[];
}

/** The most room that one pause may take, as a share of the room for the work. */
const LONGEST_PAUSE = 0.15;
const SHORTEST_FOLD_MS = 60_000;

/** Work is drawn to scale. A night's wait for an approval would leave it a sliver, so a long pause is folded. */
export function timeScale(whole: Stretch, work: readonly Stretch[]): TimeScale {
  const times = [...new Set([whole, ...work].flatMap(({ start, end }) => [start, end]))].sort((a, b) => a - b);
  const parts = times.slice(1).map((end, index) => {
    const start = times[index] ?? end;
    return { start, end, isWork: work.some((stretch) => stretch.start <= start && end <= stretch.end) };
  });
  const length = ({ start, end }: Stretch) => end - start;
  const longest = sum(parts.filter(({ isWork }) => isWork).map(length)) * LONGEST_PAUSE || Infinity;
  // Only a pause of twice the room is folded: a fold that saves little is not worth its mark.
  const folds = parts.filter((part) => !part.isWork && length(part) > Math.max(2 * longest, SHORTEST_FOLD_MS));
  const widths = parts.map((part) => (folds.includes(part) ? longest : length(part)));
  const total = sum(widths) || 1;

  let reached = 0;
  const places = [0, ...widths.map((width) => (reached += width) / total)];
  return {
    placeOf: (time) => interpolate(times, places, time),
    timeAt: (place) => interpolate(places, times, place),
    folds: folds.map(({ start, end }) => ({ start, end })),
  };
}

function interpolate(from: readonly number[], to: readonly number[], value: number): number {
  const index = Math.max(
    0,
    from.findLastIndex((point) => point <= value),
  );
  const [low = 0, high = low] = from.slice(index, index + 2);
  const [first = 0, second = first] = to.slice(index, index + 2);
  return high > low ? first + ((second - first) * (value - low)) / (high - low) : first;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
