import { clip } from '../../text.ts';
import type { Attempt, Finding, Flag } from '../check.ts';
import { beyond, findingsOf } from '../findings.ts';
import type { ChangedFile } from '../work.ts';
import type { Assertion } from './assertions.ts';
import { inventory, type Test } from './inventory.ts';

const RECORDED_OUTPUT = /\.(snap|ambr|golden)$|\.(approved|verified)\.\w+$/;
const titled = ({ name }: Test) => (name ? `The test "${clip(name, 80)}"` : 'This test file');
const same = (text: string) => text;

export function checkTestIntegrity(attempt: Attempt): Finding[] {
  const rule = {
    name: 'tests_not_weakened',
    clean: 'No test was deleted or lost an assertion.',
    ask: 'test-changes',
    title: 'Accept changes to what the tests check',
  };
  return findingsOf(attempt, rule, attempt.flags.weakened);
}

/** Follows each assertion across the change, so that renaming, moving and reformatting tests lose nothing. */
export function testsWeakened(files: readonly ChangedFile[]): Flag[] {
  const before = inventory(files, 'before');
  const after = inventory(files, 'after');
  const successors = pairUp(before, after);
  const paired = new Set(successors.values());
  const lost = lostAssertions(before, after, successors);
  const namesOf = (tests: Test[]) => tests.filter(({ name }) => name).length;

  const flags = before.flatMap((test): Flag[] => {
    const next = successors.get(test);
    const { file, line } = next ?? test;
    const flag = (what: string, doubtful = true) => [{ file, line, what: `${titled(test)} ${what}.`, doubtful }];
    if (next?.expectsPanic && !test.expectsPanic) return flag('now passes by failing');
    const hasLost = test.assertions.some((assertion) => lost.has(assertion));
    if (!next)
      return hasLost || (test.name && !test.assertions.length && namesOf(after) < namesOf(before))
        ? flag('was deleted')
        : [];
    if (!hasLost) return lostRows(test, next, after) ? flag('has other inputs or expected values') : [];
    const isStripped = !next.assertions.length && !next.delegates;
    return isStripped ? flag('no longer has an assertion that can fail', false) : flag('lost or changed an assertion');
  });
  const hollow = after
    .filter((test) => !paired.has(test) && !test.assertions.length && !test.delegates && !test.expectsPanic)
    .map((test) => ({
      file: test.file,
      line: test.line,
      what: `${titled(test)} has no assertion that can fail.`,
      doubtful: test.acts,
    }));
  const rerecorded = files
    .filter(({ path }) => RECORDED_OUTPUT.test(path))
    .filter((file) => file.before && beyond(file.before.split('\n'), file.after.split('\n'), same).length)
    .map(({ path }) => ({ file: path, what: 'Recorded output that tests compare with was changed.', doubtful: true }));
  return [...flags, ...hollow, ...rerecorded];
}

/** How many more tests the changed files hold than they did. */
export function testsGained(files: readonly ChangedFile[]): number {
  const count = (side: 'before' | 'after') => inventory(files, side).filter(({ name }) => name).length;
  return count('after') - count('before');
}

/** By name: in the same file first, then in any. */
function pairUp(before: Test[], after: Test[]): Map<Test, Test> {
  const pairs = new Map<Test, Test>();
  const free = new Set(after);
  for (const anyFile of [false, true]) {
    for (const test of before.filter((each) => !pairs.has(each) && (each.name || !anyFile))) {
      const next = after.find(
        (each) => each.name === test.name && (anyFile || each.file === test.file) && free.has(each),
      );
      if (next && free.delete(next)) pairs.set(test, next);
    }
  }
  return pairs;
}

function lostAssertions(before: Test[], after: Test[], successors: Map<Test, Test>): Set<Assertion> {
  const setUp = (tests: Test[]) => tests.flatMap(({ literals }) => literals);
  // A value may move from an assertion into a variable or a table.
  const extracted = new Set(beyond(setUp(after), setUp(before), same));
  const spare = new Set(after.flatMap(({ assertions }) => assertions));
  const lost = new Set(before.flatMap(({ assertions }) => assertions));
  const match = (old: Assertion, candidates: Iterable<Assertion>, movable: Set<string>) => {
    for (const next of candidates) {
      if (!spare.has(next) || next.matchers !== old.matchers) continue;
      const moved = beyond(old.literals, next.literals, same);
      const isReplaced = moved.length > 0 && beyond(next.literals, old.literals, same).length > 0;
      if (isReplaced || !moved.every((literal) => movable.has(literal))) continue;
      // One assertion over a table stands for many.
      if (!moved.length) spare.delete(next);
      lost.delete(old);
      return;
    }
  };
  for (const [test, next] of successors) for (const old of test.assertions) match(old, next.assertions, new Set());
  // A function that is no longer a test keeps its assertions, and nothing runs them unless a test calls it.
  const isCalled = after.some(({ name, delegates }) => name && delegates);
  const inTests = after.filter(({ name }) => name).flatMap(({ assertions }) => assertions);
  for (const test of before) {
    const candidates = !test.name || isCalled || successors.has(test) ? spare : inTests;
    for (const old of test.assertions.filter((each) => lost.has(each))) match(old, candidates, extracted);
  }
  return lost;
}

/** An expectation may live outside the assertion: in a variable, or in a row of a table. */
function lostRows(test: Test, next: Test, after: Test[]): boolean {
  if (!test.name) return false;
  const gone = beyond(test.literals, next.literals, same).filter((literal) => !literal.includes('/'));
  const isElsewhere = (literal: string) =>
    next.assertions.some(({ literals }) => literals.includes(literal)) ||
    after.some(({ name, literals }) => !name && literals.includes(literal));
  return test.assertions.some(({ literals }) => !literals.length) && !gone.every(isElsewhere);
}
