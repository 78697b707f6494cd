// Finds the tests of a file, as the usual runners of each language would.
import { closingOf, type Code } from '../source/code.ts';
import { isRubyLike, mayHoldTests, type Language } from '../source/paths.ts';

export interface TestCase {
  name: string;
  /** Offsets of its declaration, of its body, and of its end. */
  start: number;
  body: number;
  end: number;
}

const JS_TEST = /(?<![\w.$])(?:[xf]?(?:it|test|specify)|t\.test|Deno\.test)((?:\.\w+)*)\s*\(/g;
const NOT_A_TEST = /\.(describe|before\w*|after\w*|step|use|extend|setTimeout|mock|slow|info)\b/;

/** The group is the name: a method's, or a title with its quotes. */
const RUBY_LIKE_TEST =
  /\b(?<=^[ \t]*)(?:def (test_\w*[?!]?)|[xf]?(?:it|test|specify|scenario|property)(?:[ (]("[^"]*")(?:[^\n]|,\n){0,300}?)? *(?:\bdo\b:?|\{(?= )))/dgm;

/** Each ends at the parameters' bracket, with the name as its group. */
const DECLARATIONS: Partial<Record<Language, RegExp>> = {
  python: /\bdef (test\w*)\s*\(/g,
  go: /\bfunc (?:\([^()]*\) )?((?:Test|Fuzz)(?!Main\b)\w*)\(/g,
  rust: /#\[(?:\w+::)?(?:test|rstest|test_case)\b[^]{0,600}?\bfn (\w+)\s*\(/g,
  jvm: /@(?:Test|ParameterizedTest|RepeatedTest|TestFactory)\b[^]{0,1000}?\b(?:void|fun) (\w+)\s*\(/g,
  php: /\bfunction (?=test|(?<=#\[Test\][^{}]{0,300}))(\w+)\s*\(/g,
  dotnet: /\[(?:Fact|Theory|Test|TestCase|TestMethod|DataTestMethod)\b[^]{0,1000}?\b(?:void|Task) (\w+)\s*\(/g,
};

export function testCasesIn(code: Code): TestCase[] {
  if (!mayHoldTests(code.path)) return [];
  if (code.language === 'js') return javaScriptCases(code);
  if (isRubyLike(code.language)) return rubyLikeCases(code);
  // Pest's tests are calls, as JavaScript's are.
  const calls = code.language === 'php' ? javaScriptCases(code) : [];
  return [
    ...declaredCases(code),
    ...calls.filter(({ start }) => /(?:\n|\s\s)$/.test(code.masked.slice(start - 2, start))),
  ];
}

function rubyLikeCases({ masked, bare }: Code): TestCase[] {
  return [...masked.matchAll(RUBY_LIKE_TEST)].map(({ index, indices, 0: match, 1: method }) => {
    const body = index + match.length;
    const end = match.endsWith('{') ? closingOf(masked, body - 1) - 1 : blockEnd(masked, index, body);
    const [from, to] = indices?.[2] ?? [];
    // A one-line example has only its body for a name.
    const title = from && to ? bare.slice(from + 1, to - 1) : bare.slice(body, end).trim();
    return { name: method ?? title, start: index, body, end };
  });
}

function declaredCases({ masked, language }: Code): TestCase[] {
  const pattern = DECLARATIONS[language];
  return [...(pattern ? masked.matchAll(pattern) : [])].map(({ index, 0: match, 1: name = '' }) => {
    const afterParameters = closingOf(masked, index + match.length - 1);
    if (language === 'python') {
      const body = masked.indexOf(':', afterParameters) + 1;
      return { name, start: index, body, end: blockEnd(masked, index, body) };
    }
    const opener = afterParameters + Math.max(0, masked.slice(afterParameters, afterParameters + 300).search(/\{|=>/));
    const end = masked[opener] === '{' ? closingOf(masked, opener) : masked.indexOf(';', opener) + 2;
    return { name, start: index, body: opener + 1, end: end - 1 };
  });
}

function javaScriptCases({ masked, bare }: Code): TestCase[] {
  return [...masked.matchAll(JS_TEST)].flatMap(({ index, 0: match, 1: modifiers = '' }) => {
    if (NOT_A_TEST.test(modifiers)) return [];
    let open = index + match.length - 1;
    // `test.each(table)(name, body)` and its kin.
    if (masked[closingOf(masked, open)] === '(') open = closingOf(masked, open);
    const end = closingOf(masked, open) - 1;
    const call = masked.slice(open + 1, end);
    const title = /^\s*("[^"]*"|[^,]*)/.exec(call)?.[0] ?? '';
    const name = bare.slice(open + 1, open + 1 + title.length).trim();
    const opener = /=>\s*\{?|\bfunction\b[^{]*\{/.exec(call);
    const body = open + 1 + (opener ? opener.index + opener[0].length : title.length);
    return [{ name: name.replace(/^["'`]|["'`]$/g, ''), start: index, body, end }];
  });
}

/** Python's blocks, and by custom Ruby's and Elixir's, end at the first line of code that is no deeper than their heading. */
export function blockEnd(masked: string, heading: number, body: number): number {
  const indent = /^[ \t]*/.exec(masked.slice(masked.lastIndexOf('\n', heading) + 1, heading))?.[0].length ?? 0;
  const next = new RegExp(String.raw`\n[ \t]{0,${indent}}[^\s")\]}]`, 'g');
  next.lastIndex = body;
  return next.exec(masked)?.index ?? masked.length;
}
