import type { Ports } from '../harness/ports.ts';

const CLEAR_LINE = '\r\x1b[K';

/** Shows the first look at a long history on a terminal, and leaves no line behind. */
export const showLongRead: Ports['showLongRead'] = (read) => {
  const show = (text: string) => process.stderr.isTTY && process.stderr.write(`${CLEAR_LINE}${text}`);
  return read((percent) => show(`Reading the run's history: ${percent}%`)).finally(() => show(''));
};
