import { clip } from '../../core/text.ts';

const MOST_LINES_NAMED = 8;

/**
 * Replaces a passage, and leaves every other byte alone. Models write line feeds whatever the file has, so a line
 * break matches either kind, and the new text takes the kind that the file has at that place.
 */
export function replacePassage(text: string, oldText: string, newText: string, everywhere = false): string {
  if (oldText === newText) throw new Error('old_text and new_text are the same, so nothing would change.');
  const places = placesOf(text, oldText);
  if (!places.length) throw new Error(`old_text is not in the file. ${hint(text, oldText)}`);
  if (places.length > 1 && !everywhere) {
    const lines = places.slice(0, MOST_LINES_NAMED).map(({ start }) => text.slice(0, start).split('\n').length);
    throw new Error(
      `old_text occurs ${places.length} times (lines ${lines.join(', ')}). Include more of the lines around it, or set replace_all.`,
    );
  }
  let result = '';
  let copied = 0;
  for (const { start, end } of places) {
    if (start < copied) continue;
    result += text.slice(copied, start) + withLineBreak(newText, lineBreakNear(text, start));
    copied = end;
  }
  return result + text.slice(copied);
}

/** New content for a whole file, with the byte order mark and line breaks that the file had. */
export function inStyleOf(before: string | undefined, content: string): string {
  if (!before?.includes('\n')) return content;
  const mark = before.startsWith('\uFEFF') && !content.startsWith('\uFEFF') ? '\uFEFF' : '';
  return mark + withLineBreak(content, lineBreakNear(before, 0));
}

/** Overlapping places count too: they make a passage just as ambiguous. */
function placesOf(text: string, passage: string): { start: number; end: number }[] {
  const plain = withLineBreak(text, '\n');
  const wanted = withLineBreak(passage, '\n');
  // Where, in `plain`, each line break that lost its carriage return is.
  const shortened = [...text.matchAll(/\r\n/g)].map(({ index }, before) => index - before);
  const inText = (offset: number) => offset + shortened.findLastIndex((at) => at < offset) + 1;
  const places = [];
  for (let at = plain.indexOf(wanted); at >= 0; at = plain.indexOf(wanted, at + 1)) {
    places.push({ start: inText(at), end: inText(at + wanted.length) });
  }
  return places;
}

function hint(text: string, oldText: string): string {
  const wanted = oldText.trim().split(/\r?\n/);
  const lines = text.split(/\r?\n/);
  const agreement = (from: number) =>
    wanted.filter((line, at) => line.trim() && lines[from + at]?.trim() === line.trim());
  const scores = lines.map((_, from) => agreement(from).length);
  const best = scores.reduce((top, score, from) => (score > (scores[top] ?? 0) ? from : top), 0);
  if (!scores[best]) return 'Read the file again and copy the passage exactly.';
  return `The nearest passage starts at line ${best + 1}. Copy it exactly:\n${clip(lines.slice(best, best + wanted.length).join('\n'), 2000)}`;
}

function lineBreakNear(text: string, offset: number): string {
  const next = text.indexOf('\n', offset);
  return text[(next < 0 ? text.lastIndexOf('\n') : next) - 1] === '\r' ? '\r\n' : '\n';
}

function withLineBreak(text: string, lineBreak: string): string {
  return text.replace(/\r?\n/g, lineBreak);
}
