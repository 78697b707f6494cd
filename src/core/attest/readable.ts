import { parseStrictJson } from '../formats/reading.ts';

type Fields = Record<string, unknown>;

/** An item's first line is its id, then the first of these that it has, then its tags. */
const HEADLINES = ['title', 'name', 'summary', 'description', 'decision', 'text', 'question', 'path'];
const TAGS = ['priority', 'severity', 'risk', 'category', 'type', 'change', 'status'];
const DEEPEST = 12;
const INLINE_LIST = 80;

/**
 * A JSON artifact as a plain outline, for diffs, dialogs and terminals: requirements, threats and tickets become
 * lists under headings. Every field is shown, known or not. Undefined for text that is no JSON object.
 */
export function artifactAsText(json: string): string | undefined {
  const artifact = parseStrictJson(json.replace(/^\uFEFF/, ''));
  return isFields(artifact) ? `${lines(artifact, 0).join('\n')}\n` : undefined;
}

function lines(value: unknown, depth: number): string[] {
  if (Array.isArray(value)) return value.flatMap((each, index) => item(each, index, depth));
  return Object.entries(value as Fields).flatMap(([key, member]) => entry(`${label(key)}:`, member, depth));
}

function item(value: unknown, index: number, depth: number): string[] {
  if (!isFields(value) || inline(value) !== undefined) return entry('•', value, depth);
  const has = (key: string) => ['number', 'string'].includes(typeof value[key]);
  const [id, headline, tags] = [['id', 'key'].find(has), HEADLINES.find(has), TAGS.filter(has)];
  const title = [id, headline].flatMap((key) => (key ? [inline(value[key])] : [])).join(': ') || String(index + 1);
  const tagged = tags.map((tag) => `${tag}: ${inline(value[tag]) ?? ''}`).join(', ');
  const rest = Object.entries(value).filter(([key]) => ![id, headline, ...tags].includes(key));
  return [`• ${title}${tagged && ` (${tagged})`}`, ...indent(lines(Object.fromEntries(rest), depth + 1))];
}

function entry(name: string, value: unknown, depth: number): string[] {
  const text = depth > DEEPEST ? JSON.stringify(value) : inline(value);
  return text === undefined ? [name, ...indent(lines(value, depth + 1))] : [`${name} ${text}`];
}

/** Undefined for a value that needs lines of its own. Text never has one, so it cannot pass for another item. */
function inline(value: unknown): string | undefined {
  if (typeof value === 'string') return value.replace(/\r\n|[\n\r\u2028\u2029]/g, ' ⏎ ') || '""';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return String(value);
  if (!value || !Object.keys(value).length) return 'none';
  const isWords = Array.isArray(value) && value.every((each) => typeof each === 'string' && /^[^\s,]+$/.test(each));
  return isWords && value.join().length <= INLINE_LIST ? value.join(', ') : undefined;
}

/** Only keys that are plainly field names are reworded. Others may be ids or paths. */
function label(key: string): string {
  if (!/^[a-z]+(_[a-z]+)*$/.test(key)) return inline(key) ?? '';
  return `${key.charAt(0).toUpperCase()}${key.slice(1).replaceAll('_', ' ')}`;
}

function indent(block: string[]): string[] {
  return block.map((line) => `  ${line}`);
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
