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

const JS_SUITE = String.raw`(?<![\w.])(?:it|test|describe|suite|context|specify)(?:\.\w+)*?`;
const IN_OPTIONS = String.raw`(?<=\b(?:it|test|describe|suite)\(\s*"[^"]*",\s*\{[^{}]{0,100}\w+)`;
const any = (...sources: string[]) => new RegExp(sources.join('|'), 'g');

/** Matched against code whose strings are blanked. */
const MARKERS: Partial<Record<Language, [RegExp, string][]>> = {
  js: [
    [any(String.raw`${JS_SUITE}(?:\.(?:skip|todo|fixme)\b|\[ *" {4}" *\])`), SKIPS],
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
    [any(String.raw`${JS_SUITE}\.(?:failing|fails|fail)\(`), EXPECTS_FAILURE],
    [any(String.raw`${JS_SUITE}\.(?:skipIf|runIf)\b`), MAY_SKIP],
    [/\bprocess\.(?:exit\(\s*0?\s*\)|exitCode *= *0)|\b(?:assert|expect)\.\w+ *=(?!=)/g, RIGS_THE_RUNNER],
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

function skipsIn(code: Code): (Flag & { key: string })[] {
  if (!mayHoldTests(code.path)) return [];
  const { masked, text, language } = code;
  const cases = testCasesIn(code);
  const flag = (offset: number, marker: string, what: string) => {
    const owner = cases.find(({ end }) => offset < end);
    const isConditional = /\bif\b[^\n]*(?:[{:]\s*)?$/.test(masked.slice(Math.max(0, offset - 200), offset));
    const kind = what === SKIPS && isConditional ? MAY_SKIP : what;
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
