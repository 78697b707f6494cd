// How each runner that ends with a summary words it.

export interface Runner {
  format: string;
  /** Matches each summary that it prints. They are added up. */
  summary: RegExp;
  /** Some runners give the `total` in place of the passes. */
  counts: { passed?: RegExp; total?: RegExp; failed: RegExp; skipped: RegExp };
  /** Each matches once for each such test, with its name as the group. */
  failure: RegExp;
  pass?: RegExp;
  /** The parts of the output that name failures, where other parts list tests in the same way. */
  failuresWithin?: RegExp;
}

const WORDS = {
  passed: /(\d+) passed/g,
  failed: /(\d+) (?:failed|errors?)\b/g,
  skipped: /(\d+) (?:skipped|todo|xfailed|ignored)/g,
};

const EXUNIT_FAILURE = /^ +\d+\) ((?:test|doctest|property|feature) .+)$/gm;

export const RUNNERS: Runner[] = [
  {
    format: 'node',
    summary: /^ℹ tests \d+\n(?:ℹ \w+ \d+\n)+/gm,
    counts: { passed: /pass (\d+)/g, failed: /(?:fail|cancelled) (\d+)/g, skipped: /(?:skipped|todo) (\d+)/g },
    failure: /^test at .*\n✖ (.+?) \([\d.]+ms\)$/gm,
    pass: /^ *✔ (.+?) \([\d.]+ms\)$/gm,
  },
  {
    format: 'jest',
    summary: /^Tests: +.*\d+ total$|^No tests found/gm,
    counts: WORDS,
    failure: /^ {2}● (?!Console)(.+)$(?![^]*^Summary of all failing)/gm,
  },
  {
    format: 'vitest',
    summary: /^ +Tests +(?:\d.*\(\d+\)|no tests)$|^No test files found/gm,
    counts: WORDS,
    failure: /^ FAIL +(.+)$/gm,
  },
  {
    format: 'mocha',
    summary: /^ +\d+ passing \(.*\n(?: +\d+ (?:pending|failing)\n)*|^Error: No test files found/gm,
    counts: { passed: /(\d+) passing/g, failed: /(\d+) failing/g, skipped: /(\d+) pending/g },
    failure: /^ {2}\d+\) ((?:.+\n {5,}){0,9}?\S.*):$/gm,
  },
  {
    format: 'pytest',
    summary: /^(?:=+ )?(?:(?:\d+ \w+,? )+|no tests ran )in [\d.]+s\b/gm,
    counts: WORDS,
    failure: /^(?:FAILED|ERROR) (\S+)/gm,
  },
  {
    format: 'unittest',
    summary: /^Ran \d+ tests? in .*\n\n.*/gm,
    counts: {
      total: /Ran (\d+)/g,
      failed: /(?<!expected )(?:failures|errors)=(\d+)/g,
      skipped: /(?:skipped|expected failures)=(\d+)/g,
    },
    failure: /^(?:FAIL|ERROR): (.+)$/gm,
  },
  {
    format: 'cargo',
    summary: /^test result: .*/gm,
    counts: WORDS,
    failure: /^test (.+?)(?: \(line \d+\))? \.\.\. FAILED$/gm,
    pass: /^test (.+?)(?: \(line \d+\))? \.\.\. ok$/gm,
  },
  {
    format: 'maven',
    summary: /Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+$|No tests to run/gm,
    counts: { total: /run: (\d+)/g, failed: /(?:Failures|Errors): (\d+)/g, skipped: /Skipped: (\d+)/g },
    failure: /^\[ERROR\] (\S+) +(?:-- )?Time elapsed.*<<< (?:FAILURE|ERROR)!/gm,
  },
  {
    format: 'dotnet',
    summary:
      /^(?:(?:Passed|Failed|Skipped)! +- Failed:|Test summary: |No test is available).*|^Test run summary: [^]*?^ +skipped: \d+/gm,
    counts: { passed: /(?:Passed|succeeded): +(\d+)/g, failed: /failed: +(\d+)/gi, skipped: /skipped: +(\d+)/gi },
    failure: /^ {2}Failed (?!to )(.+?)(?: \[[^[]*\])?$/gm,
  },
  {
    format: 'deno',
    summary: /^(?:ok|FAILED) \| \d+ passed.*|^error: No test modules found/gm,
    counts: WORDS,
    failure: /^(\S.*?) \.\.\. FAILED\b/gm,
    pass: /^(\S.*?) \.\.\. ok \(/gm,
  },
  {
    format: 'rspec',
    summary: /^\d+ examples?, \d+ failures?.*/gm,
    counts: { total: /(\d+) examples?,/g, failed: /(\d+) failure/g, skipped: /(\d+) pending/g },
    failure: /^rspec \S+ # (.+)$/gm,
  },
  {
    format: 'minitest',
    summary: /^\d+ runs, \d+ assertions, .*/gm,
    counts: { total: /(\d+) runs/g, failed: /(\d+) (?:failures|errors)/g, skipped: /(\d+) skips/g },
    failure: /^(?: *\d+\) )?(?:Failure|Error):\n(.+?)(?: \[[^[]*\])?:$/gm,
  },
  {
    format: 'test-unit',
    summary: /^\d+ tests, \d+ assertions, .* omissions/gm,
    counts: { total: /(\d+) tests/g, failed: /(\d+) (?:failures|errors)/g, skipped: /(\d+) (?:pendings|omissions)/g },
    failure: /^(?:Failure|Error): (.+?\(\S+\))/gm,
  },
  {
    format: 'phpunit',
    summary: /^OK \(\d+ tests?,.*|^Tests: \d+, Assertions: .*|^No tests executed!/gm,
    counts: {
      total: /(?:OK \(|Tests: )(\d+)/g,
      failed: /, (?:Errors|Failures): (\d+)/g,
      skipped: /(?:Skipped|Incomplete): (\d+)/g,
    },
    failure: /^\d+\) (\S+::\S+(?: with data set (?:#\d+|"[^"\n]*"))?)/gm,
    failuresWithin: /^There (?:was|were) \d+ (?:error|failure)s?:$[^]*?^(?:--$|Tests: )/gm,
  },
  {
    format: 'pest',
    summary: /^ *Tests: +(?:\d+ \w+,? )+\(\d+ assertions?\)/gm,
    counts: {
      ...WORDS,
      passed: /(\d+) (?:passed|risky|deprecated|warning|notice)/g,
      skipped: /(\d+) (?:skipped|todo|incomplete)/g,
    },
    failure: /^ +FAILED +(\S+ > \S+(?: \S+)*)/gm,
  },
  {
    format: 'exunit',
    summary: /^(?:\d+ (?:doctests?|propert(?:y|ies)|features?|tests?), )+\d+ failures?.*|^There are no tests to run/gm,
    counts: {
      total: /(\d+) (?:doctest|propert|feature|test)/g,
      failed: /(\d+) (?:failure|invalid)/g,
      // Since Elixir 1.19 the excluded ones are in brackets, and no part of the total.
      skipped: /, (\d+) (?:skipped|excluded)/g,
    },
    failure: EXUNIT_FAILURE,
  },
  {
    // Since Elixir 1.20.
    format: 'exunit',
    summary: /^Finished in .*\n+Result: (?:0 tests|[\d/]+ passed).*(?:\nFailed: .*)?/gm,
    counts: {
      passed: /Result: (\d+)/g,
      failed: /\b(?:(?<=Failed: .*)|(?=\d+ invalid))(\d+)/g,
      skipped: /(\d+) skipped/g,
    },
    failure: EXUNIT_FAILURE,
  },
];
