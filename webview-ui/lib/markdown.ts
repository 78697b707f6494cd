import { Marked, type Token, type Tokens } from 'marked';

/** Beyond this, parsing could freeze the page, so the text is shown as it is. */
const LONGEST_PARSED = 100_000;

// A link definition is never displayed and a repeated one is dropped, so both could hide words from the reader.
const parser = new Marked({ tokenizer: { def: () => undefined } });

export function tokensOf(text: string): Token[] {
  return text.length > LONGEST_PARSED ? [{ type: 'code', raw: text, text }] : parser.lexer(text);
}

/** With its fence, if that holds more than the name of a language. */
export function codeOf({ lang = '', text, raw }: Tokens.Code): string {
  return /^[\w+#-]{0,12}$/.test(lang) ? text : raw;
}

/** Markdown drops the cells of a row that has more of them than the header. */
export function showsEveryCell({ raw, header, rows }: Tokens.Table): boolean {
  const content = (text: string) => text.replace(/[\s|:\\-]/g, '');
  const cells = [header, ...rows].flat().map(({ text }) => text);
  return content(raw) === content(cells.join(''));
}
