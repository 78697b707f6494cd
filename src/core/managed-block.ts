/** RStack's part of a file that belongs to someone else, between two marker lines. */
export interface Markers {
  begin: string;
  end: string;
  /** Where someone else's text begins, although it lies between the markers. */
  theirs?: RegExp;
}

export const MARKDOWN_MARKERS: Markers = { begin: '<!-- rstack:begin -->', end: '<!-- rstack:end -->' };
export const TOML_MARKERS: Markers = {
  begin: '# rstack:begin',
  end: '# rstack:end',
  // Whoever adds a table after the last one, ours, may put it above the comment that ends the file.
  theirs: /\r?\n(?:[ \t]*(?:#.*)?\r?\n)*[ \t]*\[(?!\s*mcp_servers\.rstack[.\]])/,
};

/** The text with the block added at its end, or replaced where it is. Throws if a marker has lost its partner. */
export function withBlock(text: string, markers: Markers, body: string): string {
  const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
  const block = [markers.begin, ...body.split('\n'), markers.end].join(lineBreak);
  const around = split(text, markers);
  if (around) return around.join(block);
  if (text.includes(markers.begin) || text.includes(markers.end)) {
    throw new Error(`"${markers.begin}" and "${markers.end}" must come as a pair. Restore or remove them.`);
  }
  const gap = !text ? '' : text.endsWith('\n') ? lineBreak : lineBreak.repeat(2);
  return text + gap + block + lineBreak;
}

/** The text without the block's lines, and without the empty line that `withBlock` put before them. */
export function withoutBlock(text: string, markers: Markers): string {
  const around = split(text, markers);
  if (!around) return text;
  return around[0].replace(/(?<=\n)\r?\n$/, '') + around[1].replace(/^\r?\n/, '');
}

function split(text: string, { begin, end, theirs }: Markers): [before: string, after: string] | undefined {
  const from = text.indexOf(begin);
  const to = text.indexOf(end, from);
  if (from < 0 || to < 0) return undefined;
  const inside = text.slice(from, to);
  const kept = inside.slice(theirs?.exec(inside)?.index ?? inside.length).trimEnd();
  return [text.slice(0, from), kept + text.slice(to + end.length)];
}
