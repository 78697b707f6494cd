import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { clip } from '../text.ts';
import { mismatches, type Format, type Mismatch } from './format.ts';

export interface Problem {
  file: string;
  line?: number;
  message: string;
}

/** Every stored file is in one of three states. An unreadable one closes its gates and is never overwritten. */
export type Reading<T> =
  { state: 'missing' } | { state: 'valid'; value: T } | { state: 'unreadable'; problem: Problem };

export interface JsonFile<T> {
  format: Format<T>;
  /** People edit it, so it may hold comments and trailing commas. */
  handEdited?: boolean;
  /** Brings an older form of the file up to date, before it is validated. */
  migrate?: (value: unknown) => unknown;
  /** What the schema allows and its author cannot have meant. */
  slips?: (value: T) => Mismatch[];
}

const MEGABYTE = 1 << 20;
const DEEPEST_NESTING = 64;

/** Why a file of this size is not even read. */
export function sizeObjection(size: number, { handEdited }: { handEdited?: boolean }): string | undefined {
  const megabytes = handEdited ? 1 : 32;
  return size > megabytes * MEGABYTE ? `is larger than the limit of ${megabytes} MB` : undefined;
}

export function readJson<T>(file: string, bytes: Uint8Array | undefined, kind: JsonFile<T>): Reading<T> {
  if (!bytes) return { state: 'missing' };
  const unreadable = (message: string, line: number): Reading<T> => ({
    state: 'unreadable',
    problem: { file, line, message },
  });

  const tooLarge = sizeObjection(bytes.length, kind);
  if (tooLarge) return unreadable(tooLarge, 1);

  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return unreadable('is not UTF-8 text; save it as UTF-8', 1);
  }
  if (!text.trim()) return unreadable('is empty', 1);

  const tooDeepAt = offsetTooDeep(text);
  if (tooDeepAt !== undefined)
    return unreadable(`is nested deeper than the limit of ${DEEPEST_NESTING}`, lineAt(text, tooDeepAt));

  let value = kind.handEdited ? undefined : parseStrictJson(text);
  if (value === undefined) {
    const { tree, error } = parseWithPositions(text, kind);
    if (error || !tree) return unreadable(describeSyntaxError(text, error), lineAt(text, error?.offset ?? 0));
    const repeated = repeatedKey(tree);
    if (repeated) return unreadable(`has "${String(repeated.value)}" twice`, lineAt(text, repeated.offset));
    // The parser's own objects have no prototype.
    value = JSON.parse(JSON.stringify(getNodeValue(tree)));
  }
  if (kind.migrate) value = kind.migrate(value);

  const found = kind.format.validate(value) ? (kind.slips?.(value) ?? []) : mismatches(kind.format);
  if (!found.length) return { state: 'valid', value: value as T };
  const { tree } = parseWithPositions(text, kind);
  const node = tree && findNodeAtLocation(tree, found[0]?.path ?? []);
  return unreadable(found.map(({ message }) => message).join('; '), lineAt(text, node?.offset ?? 0));
}

/** The value, or undefined for text that is not JSON. */
export function parseStrictJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}${line === undefined ? '' : `:${line}`}: ${message}`;
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function parseWithPositions(
  text: string,
  { handEdited }: { handEdited?: boolean },
): { tree?: Node; error?: ParseError } {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: handEdited, disallowComments: !handEdited });
  return { tree, error: errors[0] };
}

function offsetTooDeep(text: string): number | undefined {
  // Passes over strings and plain values many at a time, since a match object for each takes longer than parsing.
  const toNextBracket = /(?:[^"[\]{}]+|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?){0,100}/y;
  for (let depth = 0; toNextBracket.test(text) && toNextBracket.lastIndex < text.length;) {
    const next = text[toNextBracket.lastIndex];
    if (next === ']' || next === '}') depth--;
    else if (next !== '[' && next !== '{') continue;
    else if (++depth > DEEPEST_NESTING) return toNextBracket.lastIndex;
    toNextBracket.lastIndex++;
  }
  return undefined;
}

/** JSON lets the later of two equal keys win, which would silently drop the earlier one's rules. */
function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>();
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined;
    const repeated = key && seen.has(key.value) ? key : repeatedKey(child);
    if (repeated) return repeated;
    seen.add(key?.value);
  }
  return undefined;
}

function describeSyntaxError(text: string, error: ParseError | undefined): string {
  if (/^<{7} /m.test(text)) return 'holds merge conflict markers';
  if (/[“”]/.test(text.slice(error?.offset, (error?.offset ?? 0) + 1)))
    return 'has curly quotes where JSON needs straight ones';
  const cause = error ? printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&') : 'no value';
  const found = error && clip(text.slice(error.offset, error.offset + error.length), 30);
  return `is not valid JSON (${cause.toLowerCase()}${found ? ` at ${found}` : ''})`;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
