import { parseDocument } from 'yaml';

export interface Parsed {
  header: unknown;
  body: string;
}

const FENCED = /^---[ \t]*\n([\s\S]*?\n)??---[ \t]*(?:\n|$)/;
/** `description: Use when: x` is not YAML, but agent hosts accept it and many files rely on that. */
const LOOSE_TEXT = /^(description|argument-hint):[ \t]+([^\s"'|>].*)$/gm;

/** Splits a Markdown file into its YAML header and its body. Throws for a header that cannot be read. */
export function parseFrontMatter(source: string): Parsed {
  const text = source.replace(/\r\n?/g, '\n');
  const match = FENCED.exec(text);
  if (!match) return { header: {}, body: text.trim() };
  const yaml = match[1] ?? '';
  let header = parseDocument(yaml);
  if (header.errors.length) {
    header = parseDocument(yaml.replace(LOOSE_TEXT, (_, key: string, value) => `${key}: ${JSON.stringify(value)}`));
  }
  const [error] = header.errors;
  if (error) throw new Error(`has a header that is not YAML (${error.message.replace(/ at line [\s\S]*/, '')})`);
  return { header: header.toJS() ?? {}, body: text.slice(match[0].length).trim() };
}
