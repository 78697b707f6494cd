import assert from 'node:assert/strict';
import { asChanged } from '../../src/core/checks/declared.ts';
import { namedFailures, ranNoTests } from '../../src/core/checks/tests/outcome.ts';
import { readResults } from '../../src/core/checks/tests/results.ts';
import { runTests } from '../../src/harness/validation/test-runs.ts';
import { resolveSettings } from '../../src/core/run/settings.ts';
import { TestProject } from '../support/project.js';

const goTest = (name, result) => `=== RUN   ${name}\n--- ${result}: ${name} (0.00s)\n`;
const GO_FINE = `${goTest('TestA', 'PASS')}${goTest('TestB', 'PASS')}${goTest('TestC', 'SKIP')}PASS\nok  \tshop\t0.1s\n`;
const VITEST = ' FAIL  a.test.ts > adds\n      Tests  1 failed | 2 passed | 1 skipped (4)\n';
const DOTNET = 'Failed!  - Failed:     1, Passed:     2, Skipped:     1, Total:     4\n';

function runOf(output, exitCode, command = 'npm test') {
  return { command, resolved: command, ended: 'exit', exitCode, output, results: readResults(output, []) };
}

describe("reading a runner's output", () => {
  const WITH_ONE_FAILURE = [
    ['jest', '  ● cart › adds\n\nTests:       1 failed, 1 skipped, 2 passed, 4 total\n', 'cart › adds'],
    ['vitest', VITEST, 'a.test.ts > adds'],
    ['mocha', '  2 passing (4ms)\n  1 pending\n  1 failing\n\n  1) cart\n       adds:\n     Error: no\n', 'cart adds'],
    ['unittest', 'FAIL: test_a (m.A)\nRan 4 tests in 0.001s\n\nFAILED (failures=1, skipped=1)\n', 'test_a (m.A)'],
    ['go', `${GO_FINE}${goTest('TestA', 'FAIL')}FAIL\nFAIL\tshop/tax\t0.1s\n`, 'shop/tax.TestA'],
    ['go', `=== RUN   TestExits\nfatal\nFAIL\tshop/tax\t0.1s\n${GO_FINE}`, 'shop/tax.TestExits'],
    ['go', `${GO_FINE}FAIL\tshop/tax [build failed]\n`, 'shop/tax'],
    ['dotnet', `  Failed A.Adds [3 ms]\n${DOTNET}`, 'A.Adds'],
    ['dotnet', `  Failed A.Adds(n: 5)\n${DOTNET}`, 'A.Adds(n: 5)'],
    [
      'maven',
      '[ERROR] adds(ex.CartTest)  Time elapsed: 0.1 s  <<< FAILURE!\n[ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 1\n',
      'adds(ex.CartTest)',
    ],
    [
      'deno',
      'adds ...\n  one ... FAILED (0ms)\nadds ... FAILED (due to 1 failed step) (1ms)\n\nFAILED | 2 passed (1 step) | 1 failed (1 step) | 1 ignored (43ms)\n',
      'adds',
    ],
    ['rspec', '4 examples, 1 failure, 1 pending\n\nrspec ./spec/cart_spec.rb:8 # Cart adds\n', 'Cart adds'],
    [
      'minitest',
      '  1) Failure:\nCartTest#test_adds [test/cart_test.rb:10]:\n\n4 runs, 2 assertions, 1 failures, 0 errors, 1 skips\n',
      'CartTest#test_adds',
    ],
    [
      'test-unit',
      'Error: test_adds(CartTest): RuntimeError: x\n4 tests, 2 assertions, 0 failures, 1 errors, 0 pendings, 1 omissions, 0 notifications\n',
      'test_adds(CartTest)',
    ],
    [
      'phpunit',
      'There was 1 failure:\n\n1) A::testAdds with data set #0 (1)\n\n--\n\nThere was 1 risky test:\n\n1) A::testRisky\n\nTests: 4, Assertions: 2, Failures: 1, Skipped: 1, Risky: 1.\n',
      'A::testAdds with data set #0',
    ],
    [
      'pest',
      '   FAILED  Tests\\A > it adds    Exception\n  Tests:    1 failed, 1 skipped, 2 passed (3 assertions)\n',
      'Tests\\A > it adds',
    ],
    ['exunit', '  1) test adds (A)\n1 doctest, 3 tests, 1 failure, 1 excluded\n', 'test adds (A)'],
    ['exunit', '  1) test adds (A)\n1 doctest, 3 tests, 1 failure, 1 skipped (1 excluded)\n', 'test adds (A)'],
    [
      'exunit',
      '  1) test adds (A)\nFinished in 0.03 seconds\n\nResult: 2/3 passed, 1 skipped\nFailed: 1 test\n',
      'test adds (A)',
    ],
  ];
  for (const [runner, output, failure] of WITH_ONE_FAILURE) {
    it(`${runner}: ${failure}`, () => {
      const { format, passed, failed, skipped } = readResults(output, []);
      assert.deepEqual([format, passed, failed, skipped], [runner, 2, 1, 1]);
      assert.deepEqual(namedFailures(runOf(output, 1)), [failure]);
    });
  }

  const EMPTY = [
    [true, 'Error: No test files found: "test"\n', 1],
    [true, 'error: No test modules found\n', 1],
    [true, 'No tests executed!\n', 0],
    [true, 'There are no tests to run\n', 0],
    [false, '0 examples, 0 failures, 1 error occurred outside of examples\n', 1],
    [true, '> Task :testClasses UP-TO-DATE\n> Task :test NO-SOURCE\n', 0],
    [false, '> Task :a:test NO-SOURCE\n> Task :b:test\n', 0],
    [true, 'Skipped! - Failed:     0, Passed:     0, Skipped:     1, Total:     1\n', 0],
    [true, '  Determining projects to restore...\n', 0, 'dotnet test'],
    [false, 'A.cs(1,7): error CS1001: Identifier expected\n', 1, 'dotnet test'],
    [false, 'Test run summary: Passed!\n  total: 2\n  failed: 0\n  succeeded: 2\n  skipped: 0\n', 0, 'dotnet test'],
  ];
  for (const [isEmpty, ...run] of EMPTY) {
    it(`${isEmpty ? 'no test ran' : 'not an empty run'}: ${run[0].trim().split('\n').at(-1)}`, () => {
      assert.equal(ranNoTests(runOf(...run)), isEmpty);
    });
  }

  it('does not take the named failures for all of them beside a fault that has no name', () => {
    assert.equal(namedFailures(runOf(`${VITEST}     Errors  1 error\n`, 1)), undefined);
    assert.equal(namedFailures(runOf(`B.cs(1,8): error CS1513: } expected\n  Failed A.Adds\n${DOTNET}`, 1)), undefined);
    assert.deepEqual(readResults(VITEST, [], { isCut: true }).failures, []);
  });

  for (const enabled of [true, false]) {
    it(`finds a failure in the middle of a long output, and one in a nested module, with sandbox.enabled ${enabled}`, async () => {
      const report = '<testsuite><testcase classname="Tax" name="rounds"><failure/></testcase></testsuite>';
      const script = `
        const fs = require('node:fs');
        const noise = 'noise\\n'.repeat(40000);
        fs.mkdirSync('libs/tax/target/surefire-reports', { recursive: true });
        fs.writeFileSync('libs/tax/target/surefire-reports/TEST-Tax.xml', '${report}');
        console.log('TAP version 13\\n' + noise + 'not ok 1 - buried\\n' + noise);`;
      const project = new TestProject({
        sample: false,
        files: { 'run.cjs': script, 'pom.xml': '', 'libs/tax/pom.xml': '' },
      });
      const settings = resolveSettings({ config: { sandbox: { command: 'node run.cjs', enabled } } });
      const tests = await runTests(project.ports, { settings, ledger: { latest: new Map() } });
      assert.deepEqual(tests.results.failures, ['Tax.rounds', 'buried']);
      assert.ok(JSON.stringify(tests).length < 400_000);
    });
  }
});

describe('a path in files_modified', () => {
  const changes = ['src/Cart.js', 'Cart.js', 'docs/cafe\u0301.md'].map((path) => ({ path, change: 'modified' }));
  for (const [listed, meant] of [
    ['src/cart.js', 'src/Cart.js'],
    ['docs/caf\u00e9.md', 'docs/cafe\u0301.md'],
    ['/tmp/shop/src/Cart.js', 'src/Cart.js'],
    ['c:/Shop/Cart.js', 'Cart.js'],
    ['lib/Cart.js', 'lib/Cart.js'],
  ]) {
    it(`${listed} means ${meant}`, () => assert.deepEqual(asChanged([listed], changes), [meant]));
  }
});
