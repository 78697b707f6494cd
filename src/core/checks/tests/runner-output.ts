import type { TestResults } from '../../formats/tests.schema.ts';

export interface Outcome {
  name: string;
  result: 'passed' | 'failed' | 'skipped';
}

interface Runner {
  format: string;
  /** Matches each summary that it prints. They are added up. */
  summary: RegExp;
  /** Some runners give the `total` in place of the passes. */
  counts: { passed?: RegExp; total?: RegExp; failed: RegExp; skipped: RegExp };
  /** Each matches once for each such test, with its name as the group. */
  failure: RegExp;
  pass?: RegExp;
}

const WORDS = {
  passed: /(\d+) passed/g,
  failed: /(\d+) (?:failed|errors?)\b/g,
  skipped: /(\d+) (?:skipped|todo|xfailed|ignored)/g,
};

const RUNNERS: Runner[] = [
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
];

const TAP_LINE =
  /^( *)(?:# Subtest: (.*)|(not )?ok\b *\d* *(?:- )?(.*?)(?: # (SKIP|TODO)\b.*)?)$(\n.*---\n.*\n.*type: 'suite')?/gim;

/** A result may follow what the test printed with no line break. */
const GO_LINE = /(?:^=== RUN|--- (PASS|FAIL|SKIP):) +(\S+)|^(ok|FAIL) *\t(\S+)/gm;

/** What each runner that shows in the output says of its tests. */
export function fromOutput(output: string): TestResults[] {
  return [tap(output), go(output), ...RUNNERS.map((runner) => summarised(runner, output))].filter(
    (results) => !!results,
  );
}

export function tally(format: string, outcomes: Outcome[]): TestResults {
  const named = (wanted: Outcome['result']) =>
    outcomes.filter(({ result }) => result === wanted).map(({ name }) => name);
  const [passes, failures] = [named('passed'), named('failed')];
  return { format, passed: passes.length, failed: failures.length, skipped: named('skipped').length, failures, passes };
}

function summarised({ format, counts, ...runner }: Runner, output: string): TestResults | undefined {
  const summary = output.match(runner.summary)?.join('\n');
  if (summary === undefined) return undefined;
  const names = (pattern?: RegExp) =>
    pattern ? [...output.matchAll(pattern)].map(([, name = '']) => name.replace(/\s+/g, ' ')) : [];
  const [failed, skipped] = [sum(summary, counts.failed), sum(summary, counts.skipped)];
  const passed = counts.total
    ? Math.max(0, sum(summary, counts.total) - failed - skipped)
    : sum(summary, counts.passed);
  return { format, passed, failed, skipped, failures: names(runner.failure), passes: names(runner.pass) };
}

function sum(text: string, pattern: RegExp | undefined): number {
  return pattern ? [...text.matchAll(pattern)].reduce((total, [, count]) => total + Number(count), 0) : 0;
}

/** A test's parents are announced before it and report after it, so each name is given its parents. */
function tap(output: string): TestResults | undefined {
  if (!/^(?:TAP version \d+|1\.\.\d+)/m.test(output)) return undefined;
  const parents: string[] = [];
  const outcomes: Outcome[] = [];
  for (const [, indent = '', announced, not, name = '', directive, suite] of output.matchAll(TAP_LINE)) {
    const depth = Math.floor(indent.length / 4);
    if (announced !== undefined) parents[depth] = announced;
    else if (!suite) {
      const result = directive ? 'skipped' : not ? 'failed' : 'passed';
      outcomes.push({ name: [...parents.slice(0, depth), name].join(' > '), result });
    }
  }
  const counted = tally('tap', outcomes);
  if (!/^# cancelled \d+$/m.test(output)) return counted;
  // Node's own totals hold even when the middle of the output was cut.
  const total = (words: string) => sum(output, new RegExp(String.raw`^# (?:${words}) (\d+)$`, 'gm'));
  return { ...counted, passed: total('pass'), failed: total('fail|cancelled'), skipped: total('skipped|todo') };
}

/** Two packages may have a test of one name, so each name is given the package whose line ends its part. */
function go(output: string): TestResults | undefined {
  const ranNothing = /\[no (?:test files|tests to run)\]/.test(output) && !/^ok +\t[^[\n]*$/m.test(output);
  if (!/^=== RUN /m.test(output) && !ranNothing) return undefined;
  const results = { PASS: 'passed', SKIP: 'skipped' } as Partial<Record<string, Outcome['result']>>;
  const outcomes: Outcome[] = [];
  const ofPackage = new Map<string, Outcome['result']>();
  for (const [, word = '', test, verdict, name = ''] of output.matchAll(GO_LINE)) {
    // A test that began and never reported has ended its process.
    if (test) ofPackage.set(test, results[word] ?? 'failed');
    if (!verdict) continue;
    for (const [each, result] of ofPackage) outcomes.push({ name: `${name}.${each}`, result });
    if (verdict === 'FAIL' && ![...ofPackage.values()].includes('failed')) outcomes.push({ name, result: 'failed' });
    ofPackage.clear();
  }
  return tally('go', [...outcomes, ...[...ofPackage].map(([name, result]) => ({ name, result }))]);
}
