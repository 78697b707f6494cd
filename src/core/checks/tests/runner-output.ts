import type { TestResults } from '../../formats/tests.schema.ts';
import { RUNNERS, type Runner } from './runners.ts';

export interface Outcome {
  name: string;
  result: 'passed' | 'failed' | 'skipped';
}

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
  const names = (pattern: RegExp | undefined, text: string) =>
    pattern ? [...text.matchAll(pattern)].map(([, name = '']) => name.replace(/\s+/g, ' ')) : [];
  const [failed, skipped] = [sum(summary, counts.failed), sum(summary, counts.skipped)];
  const passed = counts.total
    ? Math.max(0, sum(summary, counts.total) - failed - skipped)
    : sum(summary, counts.passed);
  const failing = runner.failuresWithin ? (output.match(runner.failuresWithin)?.join('\n') ?? '') : output;
  return {
    format,
    passed,
    failed,
    skipped,
    failures: names(runner.failure, failing),
    passes: names(runner.pass, output),
  };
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
