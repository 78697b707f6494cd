import { oncePer } from '../../once.ts';
import { CODE_ON, type Code } from '../source/code.ts';
import { isTestFile, isRubyLike } from '../source/paths.ts';
import type { ChangedFile } from '../work.ts';
import { assertionsIn, literalsIn, type Assertion } from './assertions.ts';
import { testCasesIn, type TestCase } from './test-cases.ts';

export interface Test {
  file: string;
  line: number;
  /** Empty for what a test file holds outside its tests: helpers, or a plain script. */
  name: string;
  /** Those that run and can fail. */
  assertions: Assertion[];
  /** The values in its set-up, outside its assertions. */
  literals: string[];
  /** It does something that could throw. */
  acts: boolean;
  /** It calls something that may assert for it. */
  delegates: boolean;
  /** It passes by failing. */
  expectsPanic: boolean;
}

const DEFINED_NAME = /\b(?:function|def|fn|func|void|const) (\w+)(?: *= *(?:async *)?)?[(<]/g;
const FAILS_BY_ITSELF = /\.(?:unwrap|expect)\(|\bthrow\b|\bdone\(\w|\b(?:getBy|findBy)\w+\(/;
const BARE_RETURN = /(?:if *\(true\) *)?return(?: (?:None|true|True))?(?=[ \t]*(?:[;\n]|$))/g;

const knownTestsIn = oncePer(testsIn);

/** The tests in the changed files, on one side of the change. A renamed file goes by its new name. */
export function inventory(files: readonly ChangedFile[], side: 'before' | 'after'): Test[] {
  return files.flatMap((file) => {
    const code = CODE_ON[side](file);
    return code ? knownTestsIn(code).map((test) => ({ ...test, file: file.path })) : [];
  });
}

function testsIn(code: Code): Omit<Test, 'file'>[] {
  const cases = testCasesIn(code);
  if (!cases.length && !isTestFile(code.path)) return [];
  const { masked } = code;
  const all = assertionsIn(code);
  const holds = ({ start, end }: TestCase, { offset }: Assertion) => start <= offset && offset < end;
  const loose = isTestFile(code.path) ? all.filter((assertion) => !cases.some((each) => holds(each, assertion))) : [];
  const [defined, opener] = isRubyLike(code.language) ? [/\bdefp? (\w+)/g, ''] : [DEFINED_NAME, '('];
  const helpers = loose.length ? [...masked.matchAll(defined)].map(([, name = '']) => name + opener) : [];

  const tests = cases.map((each) => {
    const stop = unconditionalReturn(code, each);
    const own = all.filter((assertion) => holds(each, assertion));
    const body = masked.slice(each.body, stop);
    const lead =
      masked
        .slice(Math.max(0, each.start - 60), each.body)
        .split('}')
        .at(-1) ?? '';
    return {
      line: code.lineAt(each.start),
      name: each.name,
      assertions: own.filter((assertion) => !assertion.void && assertion.offset < stop),
      literals: literalsOutside(code, each.body, each.end, own),
      acts: !own.length && /\w/.test(body.replace(/\bpass\b/, '')),
      delegates: !own.length && (helpers.some((call) => body.includes(call)) || FAILS_BY_ITSELF.test(body)),
      expectsPanic: /should_panic|\bexpected *=|ExpectedException/.test(lead),
    };
  });
  const outside = {
    line: 1,
    name: '',
    acts: true,
    expectsPanic: false,
    delegates: cases.length > 0 || !loose.length,
    assertions: loose.filter((assertion) => !assertion.void),
    literals: literalsOutside(code, 0, masked.length, [
      ...cases.map(({ start, end }) => ({ offset: start, end })),
      ...loose,
    ]),
  };
  return [...tests, outside];
}

function literalsOutside(code: Code, from: number, to: number, spans: { offset: number; end: number }[]): string[] {
  let position = from;
  return [...spans.toSorted((a, b) => a.offset - b.offset), { offset: to, end: to }].flatMap(({ offset, end }) => {
    const gap = literalsIn(code, position, Math.max(position, offset));
    position = Math.max(position, end);
    return gap;
  });
}

/** Where a bare `return` at the top level of the test cuts it short. Else its end. */
function unconditionalReturn({ masked, language }: Code, { body, end }: TestCase): number {
  const text = masked.slice(body, end);
  const indent = /\n([ \t]*)\S/.exec(text)?.[1] ?? '';
  const found = [...text.matchAll(BARE_RETURN)].find(({ index }) => {
    const above = text.slice(0, index);
    if (language === 'python' || language === 'ruby') return above.endsWith(`\n${indent}`);
    return above.split('{').length === above.split('}').length && !/(?:\bif\b[^\n;{]*\)\s*|\belse\s*|\w)$/.test(above);
  });
  return found ? body + found.index : end;
}
