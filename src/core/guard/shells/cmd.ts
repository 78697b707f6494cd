import { OUTPUT } from '../classifier/marks.ts';
import { Cursor } from './cursor.ts';
import { assignment, command, type Part, type Redirects, type Script, type Step, type Word } from './syntax.ts';

const IGNORED = /[\s&@]+|\|\||(?:rem(?=\s|$)|:).*|else(?=[\s(])/iy;
const OPERAND = String.raw`(?:"[^"\n]*"|[^\s"=&|]){1,300}`;
const CONDITION = new RegExp(
  String.raw`if\s+(?:/i\s+)?(?:not\s+)?(?:(?:exist|defined|errorlevel)\s+${OPERAND}|${OPERAND}\s*(?:==|equ|neq|lss|leq|gtr|geq)\s*${OPERAND})`,
  'iy',
);
const LOOP = /for\s+([^%\n]{0,300})%%?(\w)\s+in\s*\(((?:'[^'\n]*'|[^)']){0,2000})\)\s*do\b/iy;
const VARIABLE = /%(\w+)(?::[^%\s]{1,40})?%|!(\w+)!|%%?(?:~[a-z]*)?([a-z\d])/iy;

export function parseCmd(source: string): Script {
  const cursor = new Cursor(source);
  const steps = statements(cursor, /$/y, /[\r\n&|]/y);
  return { steps, complete: cursor.complete };
}

/** `commandEnd` differs because a closing bracket is plain text outside a block. */
function statements(cursor: Cursor, end: RegExp, commandEnd: RegExp): Step[] {
  return cursor.until(end, (): Step[] => {
    if (cursor.take(IGNORED) || cursor.take(CONDITION)) return [];
    const loop = cursor.take(LOOP);
    if (loop) {
      const [, options = '', name = '', set = ''] = loop;
      const body = statements(cursor, new RegExp(`[\\r\\n]|${end.source}`, 'y'), commandEnd);
      return [{ kind: 'loop', name, values: loopValues(options, set), body }];
    }
    const stages = [stage(cursor, commandEnd)];
    while (cursor.take(/[ \t]*\|(?!\|)\s*/y)) stages.push(stage(cursor, commandEnd));
    return [{ kind: 'pipeline', stages }];
  });
}

function loopValues(options: string, set: string): Word[] {
  const source = /^\s*['`](.*)['`]\s*$/.exec(set)?.[1];
  if (source) return [[{ output: [command([['cmd'], ['/c'], [source.replaceAll('^', '')]])] }]];
  return /\/[fr]/i.test(options)
    ? [[OUTPUT]]
    : set
        .split(/[\s,"]+/)
        .filter(Boolean)
        .map((name) => [name]);
}

function stage(cursor: Cursor, commandEnd: RegExp): Step {
  const redirects: Redirects = { writes: [] };
  if (cursor.take(/\(/y)) {
    const steps = statements(cursor, /\)/y, /[\r\n&|)]/y);
    cursor.expect(/\)/y);
    while (redirect(cursor, redirects, commandEnd));
    return { kind: 'group', steps, redirects };
  }
  const [, quote, name] = cursor.take(/set\s+("?)(\w+)=/iy) ?? [];
  if (name) {
    const value = cursor.until(quote ? /["\r\n]/y : commandEnd, () => [variable(cursor) ?? cursor.next()]);
    if (quote) cursor.take(/"/y);
    return assignment(name, value);
  }
  // Built-in commands need no space before a switch, nor between switches: rd/s/q.
  const builtIn = cursor.take(/(?:rd|rmdir|del|erase|cd|dir|cmd)(?=\/)|echo(?=[.:(])/iy)?.[0];
  const words = cursor.until(commandEnd, () => {
    if (redirect(cursor, redirects, commandEnd) || cursor.take(/[^\S\r\n]+|\^\r?\n/y)) return [];
    const option = cursor.take(/\/[a-z](?=\/[a-z](?![\w.]))/iy)?.[0];
    return [option ? [option] : word(cursor, commandEnd)];
  });
  return command(builtIn ? [[builtIn], ...words] : words, redirects);
}

function redirect(cursor: Cursor, redirects: Redirects, commandEnd: RegExp): boolean {
  if (cursor.take(/ ?\d?>&\d/y)) return true;
  const operator = cursor.take(/ ?\d?(>>?|<)[ \t]*/y)?.[1];
  if (operator === '<') redirects.reads = word(cursor, commandEnd);
  else if (operator) redirects.writes.push(word(cursor, commandEnd));
  return operator !== undefined;
}

function word(cursor: Cursor, commandEnd: RegExp): Word {
  return cursor.until(new RegExp(`[\\s<>]|${commandEnd.source}`, 'y'), () => {
    if (cursor.take(/\^/y)) return [cursor.next()];
    if (!cursor.take(/"/y)) return [variable(cursor) ?? cursor.take(/[\w.\\/-]+/y)?.[0] ?? cursor.next()];
    const quoted = cursor.until(/["\r\n]/y, () => [
      variable(cursor) ?? cursor.take(/[^"%!\r\n]+/y)?.[0] ?? cursor.next(),
    ]);
    // cmd lets the end of the line close a quote.
    cursor.take(/"/y);
    return ['', ...quoted];
  });
}

function variable(cursor: Cursor): Part | undefined {
  const match = cursor.take(VARIABLE);
  return match && { variable: match[1] ?? match[2] ?? match[3] ?? '' };
}
