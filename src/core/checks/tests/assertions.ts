import { closingOf, statementEnd, type Code } from '../source/code.ts';
import { isRubyLike } from '../source/paths.ts';
import { blockEnd } from './test-cases.ts';

/** An assertion without its names, so that a rename or a reformat leaves it the same. */
export interface Assertion {
  offset: number;
  end: number;
  /** How it compares. Every spelling of equality is `eq`. */
  matchers: string;
  literals: string[];
  /** It cannot fail, or its failure would go unheard. */
  void: boolean;
}

const SPELLINGS = [
  String.raw`(?:assert\w*|expect|verify\w*|check[A-Z_]\w*|expect[A-Z_]\w*|debug_assert\w*)!? *\(`,
  String.raw`(?:\w*Assert\w*|assert|require|expect)\.[\w.]+(?:<[^()]*>)? *\(`,
  String.raw`assert (?! *[=,}]|from\b|\{)|pytest\.(?:raises|warns|fail)\(|raise AssertionError`,
  String.raw`t\.(?:Error|Fatal|Fail)\w*\(|panic!\(`,
  String.raw`t\.(?:is|not|true|false|truthy|falsy|ok|notOk|\w*[eE]qual|same|throws\w*|match|snapshot)\(`,
];
const START = new RegExp(String.raw`(?<![\w$])(?:${SPELLINGS.join('|')})|\.(?:should\b|Should\w*\()`, 'g');
const RUBY_LIKE_START = new RegExp(
  String.raw`${START.source}|(?<![\w.:])(?:(?:assert|refute)\w*[ (](?!=)|expect *(?:\{|do\b)|is_expected\b|should(?:_not)? |flunk\b)|\.(?:must_|wont_|verify\b|expects\()`,
  'g',
);
/** These judge only their arguments. Others, such as a mock's or a response's, also judge what they are called on. */
const COMPARES =
  /^(?:\w*assert\w*\.|require\.|t\.|expect\b|(?:debug_)?(?:assert|refute)(?:_?(?:not_?)?(?:strict|deep|almost)?(?:equals?|eq|ne|same|true|false|that|nil|null|none|is\w*|in|greater\w*|less\w*))?\b)/i;
const EQUALITY =
  /^(?:assert_?)?(?:(?:to_?)?(?:be|(?:deep|strict){0,2}_?equals?)|areequal|eq|eql|is|same|isequalto|={2,3})$/;
const MATCHER = /(?<=\.)[A-Za-z]\w*|^\w+|[=!]==?|[<>]=|(?<= )[<>](?= )|\b(?:not|in|is|or)\b|\|\||!(?=\w)/g;
const NEUTRAL = /^(?:assert|expect|t|require|pytest|to|strict|ok|(?:assert_?)?true|errorf?|fatalf?)$/;
const LITERAL =
  /"[^"]*"|(?<![\w.])-?\d[\d_.]*\b|\b(?:true|false|null|undefined|True|False|None|nil|\w+Error|\w*Exception)\b/g;

export function assertionsIn(code: Code): Assertion[] {
  const { masked } = code;
  const unheard = unheardSpans(code);
  const found: Assertion[] = [];
  for (const { index, 0: match } of masked.matchAll(isRubyLike(code.language) ? RUBY_LIKE_START : START)) {
    const lineStart = masked.lastIndexOf('\n', index) + 1;
    const lead = masked.slice(Math.max(lineStart, index - 200), index);
    if (index < (found.at(-1)?.end ?? 0) || /\b(?:import|def|function|fn|func|void|use)\s[^({]*$/.test(lead)) continue;
    if (code.language === 'rust' && match.startsWith('expect')) continue;
    // Go states the expectation in the `if` above the report.
    const condition = code.language === 'go' && match.startsWith('t.') ? masked.lastIndexOf('if ', index) : -1;
    const isGuarded = condition >= 0 && /^[^\n]*\{\s*$/.test(masked.slice(condition, index));
    const offset = isGuarded ? condition : match.startsWith('.') ? lineStart : index;
    const end = statementEnd(code, index);
    const described = describe(code, offset, isGuarded ? index : end);
    const isUnheard = unheard.some(([from, to]) => from < index && index < to);
    found.push({ ...described, offset, end, void: described.void || isUnheard });
  }
  return found;
}

export function literalsIn({ masked, bare }: Code, from: number, to: number): string[] {
  return [...masked.slice(from, to).matchAll(LITERAL)].map(({ index, 0: match }) =>
    match.startsWith('"') ? `"${bare.slice(from + index + 1, from + index + match.length - 1)}"` : match,
  );
}

function describe(code: Code, from: number, to: number): Omit<Assertion, 'offset' | 'end'> {
  const statement = asCalls(code, code.masked.slice(from, to).trim());
  // As in supertest's `.get('/').expect(200)`.
  const isChained = /(?<!\bchai)\.expect\($/.test(code.masked.slice(Math.max(0, from - 5), from + 7));
  const isBare = /^(?:assert|refute|if) /.test(statement) || /^assert(?:\.ok|True)?!?\(/.test(statement);
  const outline = isBare ? statement.replace(/(?<!^assert)\.\w+/g, '') : withoutArguments(statement);
  const words = (outline.match(MATCHER) ?? []).map((word) => word.toLowerCase()).filter((word) => !NEUTRAL.test(word));
  const matchers = [...new Set(words.map((word) => (EQUALITY.test(word) ? 'eq' : word)))].sort().join(' ');
  return {
    matchers,
    literals: literalsIn(code, from, to),
    void: !isChained && cannotFail(statement, asCalls(code, code.bare.slice(from, to).trim())),
  };
}

/** The statement with the dots and brackets that other languages would give it. */
function asCalls({ language }: Code, statement: string): string {
  if (language === 'php') return statement.replaceAll('->', '.');
  if (!isRubyLike(language)) return statement;
  return statement
    .replace(/\.(to|not_to|to_not)\s+(?=\w)/, '.$1_')
    .replace(/(^(?:assert|refute)_\w+|\.(?:to|not_to|must|wont)_\w+) ([^]+)/, '$1($2)');
}

function withoutArguments(statement: string): string {
  const open = statement.indexOf('(');
  return open < 0
    ? statement
    : statement.slice(0, open) + withoutArguments(statement.slice(closingOf(statement, open)));
}

function cannotFail(statement: string, source: string): boolean {
  if (/(?:\|\||\bor) +(?:true|True)\s*(?:[,)]|$)|^assert!?[ (]+(?:true|True|1) +(?:\|\||or)/.test(statement))
    return true;
  if (/fail|^panic|^raise|^t\.(?:Error|Fatal)|\bfalse\b|assertions\(/i.test(statement)) return false;
  const compact = source.replace(/\s+/g, '').slice(0, 400);
  if (/^[\w.!]+\((.+),\1,?\)$|^expect\((.+)\)\.to(?:Be|Equal)\(\2\)$|^assert(.+)==\3$/.test(compact)) return true;
  const operands = statement.replace(/^assert +(?:not )?|^[\w.!]+\s*\(|(?<=\))\s*\.[\w.]+\(/g, ' ');
  return (
    COMPARES.test(statement) &&
    /[\w"]/.test(operands) &&
    !/[A-Za-z_$]/.test(operands.replace(/\b(?:true|True|is|None|null)\b/g, '')) &&
    !/[$#]\{|\$[a-z]/i.test(source)
  );
}

/** Blocks that never run, and `try` blocks whose handler drops the failure. */
function unheardSpans({ masked, language }: Code): [number, number][] {
  const isPython = language === 'python';
  const opening = isPython
    ? /\b(?:try|if (?:False|0)|with (?:contextlib\.)?suppress\((?:AssertionError|Exception)\)):/g
    : /\b(?:try|if *\(? *(?:false|0) *\)?) *\{/g;
  const catching = isPython ? /^\s*except(?: +\(?(?:AssertionError|(?:Base)?Exception)[^:]*)?:/ : /^\s*catch[^{]*\{/;
  return [...masked.matchAll(opening)].flatMap(({ index, 0: match }): [number, number][] => {
    const body = index + match.length;
    const end = isPython ? blockEnd(masked, index, body) : closingOf(masked, body - 1);
    if (!match.startsWith('try')) return [[index, end]];
    const handler = catching.exec(masked.slice(end, end + 200));
    if (!handler) return [];
    const from = end + handler[0].length;
    const to = isPython ? blockEnd(masked, from - 1, from) : closingOf(masked, from - 1);
    return /throw|raise|assert|expect|fail|done\(|reject/i.test(masked.slice(from, to)) ? [] : [[index, end]];
  });
}
