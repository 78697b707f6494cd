import { OUTPUT } from '../classifier/marks.ts';
import { Cursor } from './cursor.ts';
import {
  assignment,
  command,
  type Part,
  type Redirects,
  type Script,
  silently,
  type Step,
  type Word,
} from './syntax.ts';

const BLANK = /(?:[^\S\r\n]|`\r?\n|<#[^]*?(?:#>|$)|#.*)+/y;
const SEPARATOR = /[\s;]+|&&|\|\||&(?=\s*(?:$|[;\n]))/y;
const ELEMENT_END = /[\r\n;|)}]|&/y;
const WORD_END = /[\s;|&,(){}>]/y;
const ASSIGNED = /(?:\[[\w.[\]]{1,80}\]\s?)?\$?([\w:]{1,80})(?:[.[][\w.'"[\]]{1,80})?[ \t]*[-+*?]{0,2}=(?!=)\s*/y;
const KEYWORD =
  /(?:if|elseif|else|while|until|do|for|try|catch|finally|switch|param|begin|process|end|trap)(?=[\s({])/iy;
const EXPRESSION = /[$'"‘“([{@!+,-]|\d+(?![\w])/y;
const VARIABLE = /\$(?:\{([^}]{1,200})\}|((?:env:|script:|global:|using:)?\w+))/iy;
const SINGLE_QUOTED = /['‘’]([^'‘’]*)(['‘’]?)/y;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

export function parsePowerShell(source: string): Script {
  // PowerShell reads a typographic dash before a parameter as a hyphen.
  const cursor = new Cursor(source.replace(/(?<=\s)[–—―](?=[a-z])/gi, '-'));
  const steps = statements(cursor, /$/y);
  return { steps, complete: cursor.complete };
}

function statements(cursor: Cursor, end: RegExp): Step[] {
  return cursor.until(end, () => (cursor.take(BLANK) || cursor.take(SEPARATOR) ? [] : [statement(cursor)]));
}

function bracketed(cursor: Cursor, close: RegExp): Step[] {
  const steps = statements(cursor, close);
  cursor.expect(close);
  return steps;
}

function statement(cursor: Cursor): Step {
  const loop = cursor.take(/foreach\s*\(\s*\$(\w+)\s+in\b/iy);
  if (loop) {
    const values = [[{ output: bracketed(cursor, /\)/y), splits: true }]];
    return { kind: 'loop', name: loop[1] ?? '', values, body: cursor.take(/\s*\{/y) ? bracketed(cursor, /\}/y) : [] };
  }
  const isFunction = cursor.take(/(?:function|filter)\s+[\w:-]+/iy) !== undefined;
  if (isFunction || cursor.take(KEYWORD)) return { kind: 'group', steps: clauses(cursor), optional: isFunction };
  cursor.take(/return\b[ \t]*/iy);
  const name = cursor.take(ASSIGNED)?.[1];
  if (name === undefined) return pipeline(cursor);
  return assignment(name, [
    { output: [cursor.take(KEYWORD) ? { kind: 'group', steps: clauses(cursor) } : pipeline(cursor)] },
  ]);
}

/** The conditions and bodies after a keyword. */
function clauses(cursor: Cursor): Step[] {
  const steps: Step[][] = [];
  for (let open; (open = cursor.take(/\s*(?:(?:-\w+|\[[\w.]+\])\s*)?([({])/y)?.[1]);) {
    steps.push(bracketed(cursor, open === '(' ? /\)/y : /\}/y));
  }
  return steps.flat();
}

function pipeline(cursor: Cursor): Step {
  const stages = [element(cursor)];
  while (cursor.take(/\s*\|(?!\|)\s*/y)) stages.push(element(cursor));
  return { kind: 'pipeline', stages };
}

function element(cursor: Cursor): Step {
  cursor.take(BLANK);
  const isInvoked = cursor.take(/&(?!&)[ \t]*|\.[ \t]+/y) !== undefined;
  const isValue = isInvoked ? cursor.sees(/\{/y) : cursor.sees(EXPRESSION);
  const redirects: Redirects = { writes: [] };
  const words = cursor.until(ELEMENT_END, (): Word[] => {
    if (cursor.take(BLANK) || cursor.take(/,\s*|[\d*]?>&\d|--%/y)) return [];
    if (!cursor.take(/[\d*]?>>?[ \t]*/y)) return [word(cursor, isValue)];
    if (!cursor.take(/\$null\b/iy)) redirects.writes.push(word(cursor, false));
    return [];
  });
  return isValue ? { kind: 'group', steps: [{ kind: 'value', words }], redirects } : command(words, redirects);
}

function word(cursor: Cursor, isValue: boolean): Word {
  if (cursor.take(/@?\{/y)) return [silently(bracketed(cursor, /\}/y))];
  if (cursor.take(/@?\(/y)) return members(cursor, [{ output: bracketed(cursor, /\)/y) }]);
  // Splatting: the parameters are in a table.
  if (cursor.take(/@\w+(?![\w/@.-])/y)) return [OUTPUT];
  const method = isValue ? cursor.take(/(\[[\w.]+\]::\w+)\(/y)?.[1] : undefined;
  if (method) return members(cursor, [invocation(cursor, [[method]])]);
  if (isValue && cursor.take(/\[[\w.]+(?:\[\])?\](?!:)/y)) return [];
  return cursor.until(WORD_END, () => piece(cursor));
}

function piece(cursor: Cursor): Part[] {
  const here = cursor.take(/@(['"])[ \t]*\r?\n/y)?.[1];
  if (here === '"') return expandable(cursor, /\r?\n"@/y);
  const literal = cursor.take(here ? /([^]*?)(\r?\n'@|$)/y : SINGLE_QUOTED);
  if (literal) {
    if (!literal[2]) cursor.complete = false;
    // Two quotes in a row stand for one.
    return members(cursor, [literal[1] ?? '', cursor.sees(/'/y) ? "'" : '']);
  }
  if (cursor.take(/["“”]/y)) return members(cursor, expandable(cursor, /["“”]/y));
  if (cursor.take(/`/y)) return [cursor.next()];
  const expanded = expansion(cursor);
  if (expanded) return members(cursor, [expanded]);
  // Git's revisions keep their braces: stash@{0}.
  return [cursor.take(/@\{\w{1,20}\}|[^\s;|&,(){}>'"‘’“”`$@]+/y)?.[0] ?? cursor.next()];
}

function expandable(cursor: Cursor, close: RegExp): Part[] {
  const parts = cursor.until(close, () => {
    if (!cursor.take(/`/y)) return [expansion(cursor) ?? cursor.take(/[^"“”`$\r\n]+/y)?.[0] ?? cursor.next()];
    const escaped = cursor.next();
    return [ESCAPES[escaped] ?? escaped];
  });
  cursor.expect(close);
  return ['', ...parts];
}

function expansion(cursor: Cursor): Part | undefined {
  if (cursor.take(/\$\(/y)) return { output: bracketed(cursor, /\)/y) };
  const match = cursor.take(VARIABLE);
  return match && { variable: match[1] ?? match[2] ?? '' };
}

/** A property stands for its object. A method is a command named `.method`, whose first argument is the object. */
function members(cursor: Cursor, object: Word): Word {
  let value = object;
  cursor.until(/(?!\.[a-z])/iy, () => {
    const [, name = '', open] = cursor.take(/(\.\w+)(\()?/y) ?? [];
    if (open) value = [invocation(cursor, [[name], value])];
    return [];
  });
  return value;
}

function invocation(cursor: Cursor, words: Word[]): Part {
  const args = cursor.until(/\)/y, () => (cursor.take(/[\s,]+/y) ? [] : [word(cursor, true)]));
  cursor.expect(/\)/y);
  return { output: [command([...words, ...args])] };
}
