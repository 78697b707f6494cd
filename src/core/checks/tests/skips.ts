import { clip } from '../../text.ts';
import type { Attempt, Finding, Flag } from '../check.ts';
import { findingsOf } from '../findings.ts';
import { codeOf, introduced, textOfLine, type Code } from '../source/code.ts';
import { mayHoldTests, type Language } from '../source/paths.ts';
import type { ChangedFile } from '../work.ts';
import { testCasesIn } from './test-cases.ts';

const SKIPS = 'This skips a test';
const FOCUSES = 'This runs one test and leaves out the others';
const EXPECTS_FAILURE = 'This turns a failure into a pass';
const MAY_SKIP = 'This skips a test under a condition';
const RIGS_THE_RUNNER = 'This changes which tests run or how they are reported';

const JS_SUITE = String.raw`(?<![\w.])(?:it|(?:Deno\.)?test|describe|suite|context|specify)(?:\.\w+)*?`;
const IN_OPTIONS = String.raw`(?<=\b(?:it|test|describe|suite)\(\s*"[^"]*",\s*\{[^{}]{0,100}\w+)`;
const IN_DENO_OPTIONS = String.raw`(?<=\b(?:Deno\.test|t\.step)\(\s*(?:"[^"]*",\s*)?\{[^{}]{0,200}\w+)`;
const RUBY_STATEMENT = String.raw`(?<=(?:\n|\bdo|\{|;)[ \t]*)`;
const RUBY_METADATA = String.raw`(?<=\b(?:it|describe|context|specify|scenario|feature)\b[^\n{]{1,200}, *)`;
const any = (...sources: string[]) => new RegExp(sources.join('|'), 'g');

/** Matched against code whose strings are blanked. */
const MARKERS: Partial<Record<Language, [RegExp, string][]>> = {
  js: [
    [any(String.raw`${JS_SUITE}(?:\.(?:skip|todo|fixme|ignore)\b|\[ *" {4}" *\])`), SKIPS],
    [/(?<![\w.])x(?:it|test|describe|context)\s*[(.]|\b(?:t|this|ctx)\.(?:skip|todo)\(|(?<![\w.])pending\(/g, SKIPS],
    [any(String.raw`\b(?:skip|todo)${IN_OPTIONS} *: *(?:true|1|")`), SKIPS],
    [any(String.raw`\b(?:skip|todo)\b${IN_OPTIONS}(?! *: *(?:true|false|1|"))`), MAY_SKIP],
    [
      any(
        String.raw`${JS_SUITE}\.only\b`,
        String.raw`(?<![\w.])f(?:it|describe)\(\s*"`,
        String.raw`\bonly${IN_OPTIONS} *: *true`,
      ),
      FOCUSES,
    ],
    [any(String.raw`\bignore${IN_DENO_OPTIONS} *: *true`), SKIPS],
    [any(String.raw`\bignore\b${IN_DENO_OPTIONS}(?! *: *(?:true|false))`), MAY_SKIP],
    [any(String.raw`\bonly${IN_DENO_OPTIONS} *: *true`), FOCUSES],
    [any(String.raw`${JS_SUITE}\.(?:failing|fails|fail)\(`), EXPECTS_FAILURE],
    [any(String.raw`${JS_SUITE}\.(?:skipIf|runIf)\b`), MAY_SKIP],
    [/\b(?:process|Deno)\.(?:exit\(\s*0?\s*\)|exitCode *= *0)|\b(?:assert|expect)\.\w+ *=(?!=)/g, RIGS_THE_RUNNER],
    [/\b(?:const|let|var) (?:assert|expect) *= *(?:\{|\(.{0,40}=>|new Proxy)/g, RIGS_THE_RUNNER],
  ],
  python: [
    [/\bmark\.skip\b|\bpytest\.skip\(|@(?:unittest\.)?skip\b|\.skipTest\(|\braise (?:unittest\.)?SkipTest/g, SKIPS],
    [/__test__ *= *False|\bskip[iI]f\( *(?:True|1)\b/g, SKIPS],
    [/\bmark\.xfail\b|\bpytest\.xfail\(|\bexpectedFailure\b/g, EXPECTS_FAILURE],
    [/\bskip[iI]f\((?! *(?:True|1)\b)|\bskipUnless\(|\bimportorskip\(/g, MAY_SKIP],
    [/\bpytest_(?:collection\w*|ignore_collect|runtest\w*|pyfunc_call|sessionfinish|cmdline_main)\b/g, RIGS_THE_RUNNER],
    [/\bcollect_ignore\w*|\bos\._exit\(|\bpytest\.exit\(|\bsys\.exit\(0?\)/g, RIGS_THE_RUNNER],
  ],
  go: [
    [/\b[tb]\.Skip(?:f|Now)?\(|\.T\(\)\.Skip|\b[XP](?:It|Describe|Context)\(/g, SKIPS],
    [/\bF(?:It|Describe|Context)\(/g, FOCUSES],
    [/\bos\.Exit\(0\)/g, RIGS_THE_RUNNER],
  ],
  rust: [
    [/#\[ignore\b|#\[cfg\((?:any\(\)|all\(test, *(?:any\(\)|false)\)|false|FALSE)\)\]/g, SKIPS],
    [/#\[cfg_attr\([^\]]*\bignore\b/g, MAY_SKIP],
  ],
  jvm: [
    [/@(?:[\w.]+\.)?(?:Disabled|Ignore)\b|@Test\([^)]*enabled *= *false|\bassumeTrue\(false/g, SKIPS],
    [/@(?:Disabled|Enabled)(?:On|If|For|In)\w*|\bassume(?:True|False|That)\((?!false)/g, MAY_SKIP],
  ],
  dotnet: [
    [
      /\[(?:Fact|Theory)\([^)]*\bSkip *=|[[,] *(?:Ignore|Explicit)\b|\bAssert\.(?:Ignore|Inconclusive|Skip|Pass)\(/g,
      SKIPS,
    ],
  ],
  ruby: [
    [
      any(
        String.raw`\b(?=skip|pend|omit)${RUBY_STATEMENT}(?:skip|pending|pend|omit)(?=[ \t]*(?:[\n;}("]|$|if\b|unless\b))`,
      ),
      SKIPS,
    ],
    [any(String.raw`\b(?=x)${RUBY_STATEMENT}x(?:it|describe|context|specify|example|scenario)\b`), SKIPS],
    [any(String.raw`(?=:?skip|:?pending)${RUBY_METADATA}(?::(?:skip|pending)\b|(?:skip|pending): *(?:true|"))`), SKIPS],
    [
      any(
        String.raw`\b(?=skip|pending)${RUBY_METADATA}(?:skip|pending): (?!true|false|")`,
        String.raw`\bomit_(?:if|unless)\b`,
      ),
      MAY_SKIP,
    ],
    [/(?<![\w.])it "[^"\n]*"(?=[ \t]*\n)/g, SKIPS],
    [
      any(
        String.raw`\b(?=f)${RUBY_STATEMENT}f(?:it|describe|context) "`,
        String.raw`(?=:?focus)${RUBY_METADATA}(?::focus\b|focus: *true)`,
      ),
      FOCUSES,
    ],
    [/\bfilter_run_excluding\b|(?<![\w.:])exit!?[ (](?:0|true)\b/g, RIGS_THE_RUNNER],
  ],
  php: [
    [/\bmarkTest(?:Skipped|Incomplete)\(|\}\)\s*->(?:skip|todo)\((?=\s*(?:[)"]|true))/g, SKIPS],
    [/#\[Requires\w+|\}\)\s*->skip(?:On\w+\(|\((?!\s*(?:[)"\d]|true)))/g, MAY_SKIP],
    [/\}\)\s*->only\(\)/g, FOCUSES],
    [/(?<![\w>:$])(?:exit|die)(?:\(0?\))?;/g, RIGS_THE_RUNNER],
  ],
  elixir: [
    [/@(?:module|describe)?tag[ (](?::skip\b|skip: *(?:true|"))/g, SKIPS],
    [/@(?:module|describe)?tag[ (](?::pending\b|skip: (?!true|false|"))/g, MAY_SKIP],
    [/\bExUnit\.(?:start|configure)\([^()]*\b(?:exclude|only_test_ids):|\bSystem\.halt\(0?\)/g, RIGS_THE_RUNNER],
  ],
};

export function checkSkips(attempt: Attempt): Finding[] {
  const rule = {
    name: 'no_silent_skips',
    clean: 'No test was skipped or focused.',
    ask: 'skipped-tests',
    title: 'Accept tests that may not run',
  };
  return findingsOf(attempt, rule, attempt.flags.skips);
}

export function skipsAdded(files: readonly ChangedFile[]): Flag[] {
  const added = introduced(files, skipsIn);
  if (!added.length) return [];
  const count = (side: 'before' | 'after') => codeOf(files, side).flatMap(skipsIn).length;
  // As many as before may be a skipped test under a new name.
  return count('after') > count('before') ? added : added.map((flag) => ({ ...flag, doubtful: true }));
}

function isConditional({ masked, language }: Code, offset: number): boolean {
  const lead = masked.slice(Math.max(0, offset - 200), offset);
  if (language !== 'ruby') return /\bif\b[^\n]*(?:[{:]\s*)?$/.test(lead);
  return /\b(?:if|unless) [^\n]*\s*$/.test(lead) || /^[^\n]* (?:if|unless) /.test(masked.slice(offset, offset + 200));
}

function skipsIn(code: Code): (Flag & { key: string })[] {
  if (!mayHoldTests(code.path)) return [];
  const { masked, text, language } = code;
  const cases = testCasesIn(code);
  const flag = (offset: number, marker: string, what: string) => {
    const owner = cases.find(({ end }) => offset < end);
    const kind = what === SKIPS && isConditional(code, offset) ? MAY_SKIP : what;
    return {
      file: code.path,
      line: code.lineAt(offset),
      what: `${kind}: ${clip(textOfLine(code, offset), 120)}`,
      doubtful: kind === MAY_SKIP || kind === RIGS_THE_RUNNER,
      key: `${owner?.name ?? ''} ${marker}`,
    };
  };
  const markers = (MARKERS[language] ?? []).flatMap(([pattern, what]) =>
    [...masked.matchAll(pattern)].map(({ index, 0: marker }) => flag(index, marker, what)),
  );
  const buildTags = language === 'go' ? [...text.matchAll(/^\/\/(?:go:build| \+build) .*/gm)] : [];
  return [
    ...markers,
    ...buildTags.map(({ index, 0: tag }) => flag(index, tag, /\bignore\b/.test(tag) ? SKIPS : MAY_SKIP)),
  ];
}
