// Enough lexing to tell code from comments and strings. Each view keeps the offsets of the text.
import { oncePer } from '../../once.ts';
import { oneLine } from '../../text.ts';
import { beyond } from '../findings.ts';
import type { ChangedFile } from '../work.ts';
import { isRubyLike, languageOf, type Language } from './paths.ts';

export interface Code {
  path: string;
  language: Language;
  text: string;
  /** With comments blanked. */
  bare: string;
  /** With the insides of strings blanked too. */
  masked: string;
  lineAt: (offset: number) => number;
}

const COMMENT = String.raw`(\/\/[^\n]*|\/\*[^]*?\*\/)`;
const quotedBy = (quote: string) => String.raw`${quote}(?:\\[^]|[^\\${quote}\n]){0,10000}${quote}`;
const TRIPLE = String.raw`"""[^]*?"""`;
const CHARACTER = String.raw`'(?:\\.[^'\n]{0,8}|[^\\'\n])'`;
const REGEX = String.raw`\/(?<=[(,=:[!&|?{;>] ?\/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^\\/[\n]){1,500}\/`;
const MULTILINE = String.raw`"(?:\\[^]|[^\\"]){0,10000}"`;
/** From the end of the line that opens it, since that line goes on with code. */
const HEREDOC = String.raw`\n(?<=<<[<~-]['"]?([A-Z_]+)\b[^\n]{0,200}\n)[^]*?(?:\n[ \t]*\2\b|$)`;
const SIGIL = String.raw`~[a-zA-Z](?:\/(?:\\.|[^\\/\n]){0,500}\/|\([^()\n]{0,500}\))`;
const lexer = (...parts: string[]) => new RegExp(parts.join('|'), 'g');
const C_LIKE = lexer(COMMENT, TRIPLE, quotedBy('"'), quotedBy("'"));

/** The first group of each is a comment. Any other match is a literal. */
const LEXERS: Record<Language, RegExp> = {
  js: lexer(COMMENT, quotedBy('"'), quotedBy("'"), '`[^]*?(?<!\\\\)`', REGEX),
  python: lexer(String.raw`(#[^\n]*)`, TRIPLE, "'''[^]*?'''", quotedBy('"'), quotedBy("'")),
  go: lexer(COMMENT, quotedBy('"'), CHARACTER, '`[^`]*`'),
  rust: lexer(COMMENT, 'r#"[^]*?"#', MULTILINE, CHARACTER),
  jvm: C_LIKE,
  dotnet: C_LIKE,
  ruby: lexer(String.raw`(#[^\n]*|(?<![^\n])=begin[^]*?\n=end)`, HEREDOC, quotedBy('"'), quotedBy("'"), REGEX),
  php: lexer(String.raw`(\/\/[^\n]*|\/\*[^]*?\*\/|#(?!\[)[^\n]*)`, HEREDOC, quotedBy('"'), quotedBy("'")),
  elixir: lexer(String.raw`(#[^\n]*)`, TRIPLE, SIGIL, MULTILINE, quotedBy("'")),
  other: C_LIKE,
};

const blank = (text: string) => text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));

/** One side of a changed file, under the name that it had there. Several checks read it, and it is lexed once. */
export const CODE_ON = {
  before: oncePer(({ path, renamedFrom = path, before }: ChangedFile) => readCode(renamedFrom, before)),
  after: oncePer(({ path, after }: ChangedFile) => readCode(path, after)),
};

function readCode(path: string, source: string): Code | undefined {
  const language = languageOf(path);
  if (!language || !source) return undefined;
  const text = source.replaceAll('\r\n', '\n');
  const view = (literal: (token: string) => string) =>
    text.replace(LEXERS[language], (token, comment?: string) => (comment ? blank(token) : literal(token)));
  const masked = view((token) => `"${blank(token.slice(1, -1))}"`);
  return { path, language, text, bare: view((token) => token), masked, lineAt: lineFinder(text) };
}

/** The line that holds `offset`, on one line and cut soon after it. */
export function textOfLine({ text }: Code, offset: number): string {
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1, offset + 200).split('\n');
  return oneLine(line);
}

export function lineFinder(text: string): (offset: number) => number {
  let position = 0;
  let line = 1;
  // Callers mostly ask in order, so counting resumes where it stopped.
  return (offset) => {
    if (offset < position) [position, line] = [0, 1];
    for (; position < offset; position++) if (text.charCodeAt(position) === 10) line++;
    return line;
  };
}

/** The offset just after the bracket that closes the one at `open`. */
export function closingOf(masked: string, open: number): number {
  let depth = 0;
  for (let offset = open; offset < masked.length; offset++) {
    const character = masked.charAt(offset);
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character) && --depth === 0) return offset + 1;
  }
  return masked.length;
}

/** Where the statement that starts at `start` ends, following brackets and chained calls over lines. */
export function statementEnd({ masked, language }: Code, start: number): number {
  const goesOn = isRubyLike(language) ? /^[\\,=~.]\n|^[^]\s*(?:\.|\|>)/ : /^\\\n|^[^]\s*\./;
  for (let offset = start; offset < masked.length; offset++) {
    const character = masked.charAt(offset);
    if ('([{'.includes(character)) offset = closingOf(masked, offset) - 1;
    else if (';)]}'.includes(character)) return offset;
    else if (character === '\n' && !goesOn.test(masked.slice(offset - 1, offset + 80))) return offset;
  }
  return masked.length;
}

/** The changed files' code on one side. A renamed file goes by its new name. */
export function codeOf(files: readonly ChangedFile[], side: 'before' | 'after'): Code[] {
  return files.flatMap((file) => {
    const code = CODE_ON[side](file);
    return code ? [{ ...code, path: file.path }] : [];
  });
}

/** What `find` sees after the change and did not see before it in any changed file, so that moved code is not new. */
export function introduced<T extends { key: string }>(files: readonly ChangedFile[], find: (code: Code) => T[]): T[] {
  const after = codeOf(files, 'after').flatMap(find);
  return after.length ? beyond(after, codeOf(files, 'before').flatMap(find), ({ key }) => key) : [];
}
