import type { Section } from '../../formats/requests.schema.ts';
import type { TestRun } from '../../formats/tests.schema.ts';
import type { Run } from '../../run/run.ts';
import { clip, oneLine } from '../../text.ts';
import { observed, type Attempt, type Check, type Finding, type Question } from '../check.ts';
import { answerTo, listed } from '../findings.ts';
import { describeRun, failureExcerpt, failuresBeyond, isGreen, namedFailures, ranNoTests } from './outcome.ts';

const NAME = 'tests_pass';
const UNCONFINED_TESTS = 'unconfined-tests';
const NOT_INSTALLED =
  /^.{0,300}(?:: (?:command )?not found$|No module named pytest|is not recognized as|Could not open input file: vendor|Could not find (?:gem )?.* in locally installed gems|Unchecked dependencies for environment)/m;
const ABOUT_RED_TESTS = /\b(failing|failed|broken|red)\b.{0,30}\btests?\b|\btests?\b.{0,30}\b(pass|green|fail)/i;

/** Why the run's tests go without the sandbox, if someone chose so. */
export function choseUnconfined(run: Run, command: string): string | undefined {
  if (!run.settings.config.sandbox.enabled) return 'sandbox.enabled is false';
  return answerTo(run, UNCONFINED_TESTS, command) === 'approved' ? 'a person chose so' : undefined;
}

export function failedRun(tests: TestRun, note = ''): Check {
  return { ...observed(NAME, false, describeRun(tests) + note), output: failureExcerpt(tests.output) };
}

/** Only new failures fail the task. Where old and new cannot be told apart, the person is asked. */
export function judgeRed({ run, task, tree, baseline }: Attempt, tests: TestRun): Finding {
  const ask = (reason: string): Question => ({
    name: NAME,
    artifact: `red-tests:${task.id}`,
    title: 'Accept the work although tests fail',
    reason: `${describeRun(tests)} ${missingRunner(tests) ?? reason}`,
    sections: outputSections(tests, baseline),
    subject: tree,
    labels: { approve: 'Accept', reject: 'Send back' },
  });
  if (!baseline) return task.base_lost ? ask('The run from before the work was lost.') : failedRun(tests);
  if (isGreen(baseline) || ranNoTests(baseline)) return failedRun(tests);

  const now = namedFailures(tests);
  const wasFine = (name: string) =>
    baseline.results?.passes.includes(name) && !baseline.results.failures.includes(name);
  const broken = now?.filter((name) => wasFine(name) || run.plan?.must_pass?.includes(name)) ?? [];
  if (broken.length) return failedRun(tests, ` Newly failing: ${listed(broken)}.`);
  if (baseline.isolation === 'sandbox' && tests.isolation === 'sandbox') {
    const declined = answerTo(run, UNCONFINED_TESTS, tests.command);
    return declined ? failedRun(tests, ' A person chose to keep the sandbox.') : askToLeaveSandbox(tests, baseline);
  }

  const old = baseline.isolation === 'sandbox' ? undefined : namedFailures(baseline);
  const added = failuresBeyond(tests, old ?? []);
  if (old && added.length) return failedRun(tests, ` Newly failing: ${listed(added)}.`);
  if (!old || !now || tests.exitCode !== baseline.exitCode) {
    return ask('They failed before the work too, and RStack cannot tell old failures from new ones.');
  }
  // The baseline is from the claim, so it also holds what an edit just before the claim broke.
  const recent = run.plan?.tested_tree || task.before_claim ? failuresBeyond(tests, run.plan?.old_failures ?? []) : [];
  if (recent.length) {
    return ask(`They failed at the claim too, but an edit made outside any task may be the cause: ${listed(recent)}.`);
  }
  const aim = [run.manifest.goal, ...(task.acceptance_criteria ?? [])].join('\n');
  const isNamedInAim = now
    .map((name) => name.replace(/.*[.:>] ?/, ''))
    .some((name) => name.length > 8 && aim.includes(name));
  if (isNamedInAim || ABOUT_RED_TESTS.test(run.manifest.goal)) {
    return ask(`They failed before the work too, but the goal seems to be about them: ${listed(now)}.`);
  }
  const evidence = `${describeRun(tests)} No failure is new. Old failures, from before the work: ${listed(now)}.`;
  return { name: NAME, status: 'WARN', basis: 'observed', evidence };
}

export function outputSections(tests: TestRun, baseline: TestRun | undefined): Section[] {
  const section = (heading: string, { output }: TestRun): Section => ({
    heading,
    form: 'code',
    body: failureExcerpt(output),
  });
  return [section('The tests now', tests), ...(baseline ? [section('Before the work', baseline)] : [])];
}

function askToLeaveSandbox(tests: TestRun, baseline: TestRun): Question {
  const body = `For the rest of this run, ${tests.command} runs with your network, files and credentials, as it would in your terminal. RStack runs it once more on the code from before the work. Tests that fail there too are shown as old and do not fail the task.`;
  return {
    name: NAME,
    artifact: UNCONFINED_TESTS,
    title: 'Run the tests outside the sandbox',
    reason: whyLeaveSandbox(tests, baseline),
    sections: [{ heading: 'If you agree', form: 'text', body }, ...outputSections(tests, baseline)],
    subject: tests.command,
    labels: { approve: 'Run unconfined', reject: 'Keep the sandbox' },
  };
}

function whyLeaveSandbox(tests: TestRun, baseline: TestRun): string {
  if (tests.ended === 'timeout' && baseline.ended === 'timeout') {
    return 'The tests ran out of time in the sandbox, before the work too. They may be waiting for the network, a service or a key press. If they are only slow, set a narrower sandbox.command in .rstack/rstack.config.json, or raise a sandbox.timeout_ms that is set there.';
  }
  const cause = missingRunner(tests) ?? 'They may only lack the network or a service there.';
  return `The tests failed in the sandbox before the work too. ${cause}`;
}

/** The builder can mend this without a person, once it is told. */
function missingRunner({ output, results }: TestRun): string | undefined {
  const line = results ? undefined : NOT_INSTALLED.exec(output)?.[0];
  return (
    line &&
    `The runner did not start: "${clip(oneLine(line), 200)}". If it is not installed, install the project's dependencies and validate again.`
  );
}
