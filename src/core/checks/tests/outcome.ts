import type { TestRun } from '../../formats/tests.schema.ts';
import { clip, clipStart } from '../../text.ts';
import { beyond } from '../findings.ts';
import { doesNothing } from './scripts.ts';

const EXCERPT_LENGTH = 2400;
const FAILURE_LINE =
  /^\s*(not ok\b|✖|✕|●|FAIL|--- FAIL|=+ FAILURES|failures:|\d+ failing|\[ERROR\]|Failed |error\b|Failures?:|\d+\) (?:Failure|Error|test )|There (?:was|were) \d+ (?:error|failure)|ERRORS $)/m;

/** Fails a run under no test's name: Vitest's unhandled errors, a module that does not compile, a crashed test process. */
const NAMELESS_FAULT =
  /^ +Errors +\d+ errors?$|COMPILATION ERROR|^> Task \S*:compile\w+ FAILED|: error [A-Z]+\d+: |Test host process crashed|The forked VM terminated|occurred outside of examples/m;

/** An exit code of 0 does not outweigh a reported failure. */
export const isGreen = ({ ended, exitCode, results }: TestRun): boolean =>
  ended === 'exit' && exitCode === 0 && !results?.failed;

/** Undefined when the runner gave no counts. */
export const countRun = ({ results }: TestRun): number | undefined => results && results.passed + results.failed;

export function ranNoTests(tests: TestRun): boolean {
  // pytest exits with 5, and Jest, Vitest, Mocha and Deno with 1, when they find nothing.
  const foundNothing =
    tests.exitCode === 0 || tests.exitCode === 5 || /No test(s| files| modules) found/.test(tests.output);
  return doesNothing(tests.resolved) || ((countRun(tests) === 0 || isSilentlyEmpty(tests)) && foundNothing);
}

/** Gradle and `dotnet test` give no counts when they have nothing to run. */
function isSilentlyEmpty({ command, output, results }: TestRun): boolean {
  if (results) return false;
  if (command === 'dotnet test') return !/Test run|Test summary|Tests succeeded/i.test(output);
  const tasks = output.match(/^> Task \S*:test(?:\w+Test)?\b.*/gm) ?? [];
  return tasks.length > 0 && tasks.every((task) => /NO-SOURCE|SKIPPED/.test(task));
}

/** The failures by name, if the runner named every one. */
export function namedFailures({ ended, results, output }: TestRun): string[] | undefined {
  const areAllNamed = results?.failed && results.failures.length >= results.failed && !NAMELESS_FAULT.test(output);
  return ended === 'exit' && areAllNamed ? results.failures : undefined;
}

export function failuresBeyond(tests: TestRun, known: readonly string[]): string[] {
  return beyond(tests.results?.failures ?? [], known, (name) => name);
}

export function describeRun({
  command,
  ended,
  exitCode,
  results,
  isolation,
  unconfinedBecause,
  durationMs,
}: TestRun): string {
  const ending =
    ended === 'timeout'
      ? `was stopped after ${Math.round(durationMs / 1000)} s (sandbox.timeout_ms)`
      : `exited with ${exitCode ?? 'a signal'}`;
  const counts = results ? `: ${results.passed} passed, ${results.failed} failed, ${results.skipped} skipped` : '';
  const where =
    isolation === 'sandbox'
      ? 'It ran in the sandbox.'
      : `It ran unconfined, with the tree compared before and after: ${unconfinedBecause ?? 'no sandbox'}.`;
  return `${command} ${ending}${counts}. ${where}`;
}

/** The run as a verdict and the evidence ledger hold it. */
export function executionOf(tests: TestRun, tree: string) {
  const { command, ended, exitCode, durationMs, isolation, unconfinedBecause, results } = tests;
  const counts = results && {
    total: results.passed + results.failed + results.skipped,
    passed: results.passed,
    failed: results.failed,
    skipped: results.skipped,
    format: results.format,
  };
  return {
    command,
    ended,
    exit_code: exitCode,
    duration_ms: durationMs,
    tree,
    isolation,
    unconfined_because: unconfinedBecause,
    counts,
  };
}

/** Runners print the first failure anywhere and their totals last, so this keeps both. */
export function failureExcerpt(output: string): string {
  const fromFailure = output.slice(FAILURE_LINE.exec(output)?.index ?? -EXCERPT_LENGTH).trim();
  if (fromFailure.length <= EXCERPT_LENGTH) return fromFailure;
  return `${clip(fromFailure, EXCERPT_LENGTH * 0.75)}\n${clipStart(fromFailure, EXCERPT_LENGTH * 0.25)}`;
}
