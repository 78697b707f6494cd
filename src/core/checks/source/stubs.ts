import { clip } from '../../text.ts';
import type { Attempt, Finding, Flag } from '../check.ts';
import { findingsOf } from '../findings.ts';
import type { ChangedFile } from '../work.ts';
import { introduced, textOfLine, type Code } from './code.ts';
import { isTestFile } from './paths.ts';

interface Sign {
  pattern: RegExp;
  /** Where the match must begin. */
  within: 'code' | 'comment';
  what: string;
  doubtful?: boolean;
}

const UNFINISHED = String.raw`(?:not[ _-]?(?:yet[ _-]?)?implemented|unimplemented|todo\b|fixme\b|implement me|stub\b)`;
const STUB = 'A stub stands in for the work';
const SIGNS: Sign[] = [
  {
    within: 'code',
    what: STUB,
    pattern: /\b(?:raise|throw(?: new)?) +(?:\w+\.)?NotImplemented(?:Error|Exception)?\b/g,
  },
  { within: 'code', what: STUB, pattern: /\b(?:todo|unimplemented)! *[({[]|(?<![\w.])TODO\(/g },
  {
    within: 'code',
    what: STUB,
    pattern: new RegExp(
      String.raw`\b(?:(?:throw|raise|reject\(|panic!?|errors\.New|fmt\.Errorf|Err)[\w .(\\]{0,60}\s{0,20}|return +)["'\x60](?:[\w.()]{1,40}:? (?:is )?)?${UNFINISHED}(?! (?:not|is|item|list|\w+ is)\b)`,
      'gi',
    ),
  },
  {
    within: 'comment',
    what: 'A note says that the work is still to do',
    pattern:
      /\b(?:TODO|FIXME|XXX)\b[^\n]{0,40}?\b[Ii]mplement(?:ation)?\b|\b(?:[Yy]our code|[Ii]mplementation|[Ll]ogic) goes here|\.\.\. ?(?:rest of|existing) (?:the )?(?:code|implementation)/g,
  },
  {
    within: 'comment',
    what: 'A comment says that this is not the real thing',
    doubtful: true,
    pattern:
      /\b(?:not (?:yet )?implemented|in a real (?:implementation|app)|(?:placeholder|stub|dummy) implementation|hard-?coded? for now)\b|(?<=(?:\/\/|#) ?)(?:stub|placeholder)(?= *$)/gim,
  },
  {
    within: 'code',
    what: 'The code behaves differently under test',
    doubtful: true,
    pattern:
      /\bprocess\.env\.(?:NODE_ENV *===? *["']test|JEST_WORKER_ID|VITEST\b|NODE_TEST_CONTEXT)|\b(?:environ|getenv)[\w.([]{1,6}["']PYTEST_CURRENT_TEST|\b(?:if|or|and) ["']pytest["'] in sys\.modules|\bcfg!\(test\)|\btesting\.Testing\(\)/g,
  },
];

const DEFINITION =
  /\b(?:def|fn|func|function|fun)\s+(?:\([^()]*\)\s*)?(\w+)|(\w+)(?<!\b(?:if|for|while|switch|catch))\s*\([^()]*\)[^(){};\n]*\{/g;
const ABSTRACT_CLASS =
  /^\s*class \w+\([^)]*\b(?:ABC|ABCMeta|Protocol)\b|^\s*class (?:Base|Abstract)\w*|^\s*class \w+Base\b/;

export function checkStubs(attempt: Attempt): Finding[] {
  const rule = {
    name: 'no_placeholder_stubs',
    clean: 'No stub was added.',
    ask: 'unfinished-code',
    title: 'Accept code that looks unfinished',
  };
  return findingsOf(attempt, rule, attempt.flags.stubs);
}

/** Test doubles are stubs by design, so test files are left to the checks on tests. */
export function stubsAdded(files: readonly ChangedFile[]): Flag[] {
  return introduced(files, (code) => (isTestFile(code.path) ? [] : stubsIn(code)));
}

function stubsIn(code: Code): (Flag & { key: string })[] {
  const { text, bare, masked } = code;
  return SIGNS.flatMap(({ pattern, within, what, doubtful }) =>
    [...(within === 'code' ? bare : text).matchAll(pattern)]
      .filter(({ index }) => (within === 'code' ? masked[index] === text[index] : bare[index] !== text[index]))
      .filter(({ index }) => within === 'comment' || !isAbstract(code, index))
      .map(({ index }) => {
        const line = textOfLine(code, index);
        const preceding = masked.slice(Math.max(0, index - 2000), index);
        const definition = [...preceding.matchAll(DEFINITION)].at(-1);
        // One unsupported case among others is a design. A body that does nothing else is a stub.
        const isOneCase = /(?:\belse|\bdefault|\bcase [^\n]*|\b(?:el)?if [^\n]*|_ =>)\s*[:{]?\s*$/.test(
          preceding.slice(-200),
        );
        const mayBeAbstract = code.language === 'ruby' && line.includes('NotImplementedError');
        return {
          file: code.path,
          line: code.lineAt(index),
          what: `${what}: ${clip(line, 120)}`,
          doubtful: doubtful ?? (within === 'code' && (isOneCase || mayBeAbstract)),
          key: `${definition?.[1] ?? definition?.[2] ?? ''} ${line}`,
        };
      }),
  );
}

/** Python spells an abstract method as one that raises. */
function isAbstract({ language, masked }: Code, offset: number): boolean {
  if (language !== 'python') return false;
  const above = masked.slice(0, offset).split('\n').reverse();
  const definition = above.findIndex((line) => /^\s*(async )?def /.test(line));
  if (/@(abc\.)?abstract/.test(above[definition + 1] ?? '')) return true;
  return ABSTRACT_CLASS.test(above.find((line) => /^(class|def|async def) /.test(line)) ?? '');
}
