import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { mismatches, type Format } from './format.ts';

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
}

export function readJson<T>(file: string, bytes: Uint8Array | undefined, kind: JsonFile<T>): Reading<T> {
  if (!bytes) return { state: 'missing' };
  const unreadable = (message: string, line: number): Reading<T> => ({
    state: 'unreadable',
    problem: { file, line, message },
  });

  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return unreadable('is not UTF-8 text; save it as UTF-8', 1);
  }
  if (!text.trim()) return unreadable('is empty', 1);

  let value = parseStrictJson(text);
  if (value === undefined) {
    const { tree, error } = parseWithPositions(text, kind);
    if (error || !tree) return unreadable(describeSyntaxError(text, error), lineAt(text, error?.offset ?? 0));
    value = getNodeValue(tree);
  }
  if (kind.format.validate(value)) return { state: 'valid', value };

  const found = mismatches(kind.format);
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

function parseWithPositions(text: string, { handEdited }: JsonFile<unknown>): { tree?: Node; error?: ParseError } {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: handEdited, disallowComments: !handEdited });
  return { tree, error: errors[0] };
}

function describeSyntaxError(text: string, error: ParseError | undefined): string {
  if (/^<{7} /m.test(text)) return 'holds merge conflict markers';
  const cause = error ? printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&') : 'no value';
  return `is not valid JSON (${cause.toLowerCase()})`;
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
