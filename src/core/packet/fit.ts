import { quoted, section } from '../markdown.ts';
import { clip } from '../text.ts';

/** A section of other people's words, which can be of any length. */
export interface Passage {
  heading: string;
  /** Ours, before the items. */
  lead?: string;
  /** The most important first. */
  items: string[];
  /** Its claim on the space, when there is too little. */
  weight: number;
  /** The file with the whole text, named when anything is cut. */
  source?: string;
}

const SHORTEST_ITEM = 120;
const BETWEEN_SECTIONS = 2;

/** Renders the passages in at most `budget` characters. Short ones stay whole, and the long ones share what is left. */
export function fitPassages(passages: readonly Passage[], budget: number): string[] {
  const present = passages.filter(({ items }) => items.length);
  const wants = present.map((passage) => ({
    size: render(passage, passage.items).length + BETWEEN_SECTIONS,
    weight: passage.weight,
  }));
  const shares = share(wants, budget);
  return present.map((passage, index) => fitPassage(passage, (shares[index] ?? 0) - BETWEEN_SECTIONS));
}

/** As many items as fit in `budget` characters, the longest ones cut. */
export function fitItems(items: readonly string[], budget: number): string[] {
  let kept = items.length;
  const least = (count: number) =>
    items.slice(0, count).reduce((sum, item) => sum + Math.min(item.length, SHORTEST_ITEM) + 1, 0);
  while (kept > 1 && least(kept) > budget) kept = Math.min(kept - 1, Math.max(1, budget));
  const wants = items.slice(0, kept).map((item) => ({ size: item.length + 1, weight: 1 }));
  return share(wants, budget).flatMap((size, index) => (size > 2 ? [clip(items[index] ?? '', size - 1)] : []));
}

function fitPassage(passage: Passage, budget: number): string {
  const whole = render(passage, passage.items);
  if (whole.length <= budget) return whole;
  const note = passage.source ? `Cut short. Read the rest in ${passage.source}.` : '';
  // Quoting adds to each line, so the room for the text is found by trying.
  for (let room = budget; room > 0;) {
    const text = render(passage, fitItems(passage.items, room), note);
    if (text.length <= budget) return text;
    room -= Math.ceil((text.length - budget) / 3);
  }
  const pointer = section(passage.heading, note);
  return pointer.length <= budget ? pointer : '';
}

/** Quoted, so that neither a heading nor a code fence that was cut open can reach past the passage. */
function render({ heading, lead }: Passage, items: readonly string[], note = ''): string {
  return section(heading, [lead, quoted(items.join('\n')), note].filter(Boolean).join('\n\n'));
}

function share(wants: readonly { size: number; weight: number }[], budget: number): number[] {
  const shares = wants.map(() => 0);
  let left = Math.max(0, budget);
  let weightLeft = wants.reduce((sum, { weight }) => sum + weight, 0);
  const modestFirst = [...wants.entries()].sort(([, a], [, b]) => a.size / a.weight - b.size / b.weight);
  for (const [index, { size, weight }] of modestFirst) {
    const granted = Math.min(size, Math.floor((left * weight) / weightLeft));
    shares[index] = granted;
    left -= granted;
    weightLeft -= weight;
  }
  return shares;
}
