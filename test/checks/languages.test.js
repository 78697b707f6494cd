import assert from 'node:assert/strict';
import { stubsAdded } from '../../src/core/checks/source/stubs.ts';
import { survey } from '../../src/core/checks/survey.ts';
import { configurationWeakened } from '../../src/core/checks/tests/configuration.ts';
import { testsWeakened } from '../../src/core/checks/tests/integrity.ts';
import { skipsAdded } from '../../src/core/checks/tests/skips.ts';

const GO = [
  'a_test.go',
  'func TestA(t *testing.T) {\n\tif got := A(); got != 4 {\n\t\tt.Errorf("got %d", got)\n\t}\n}\n',
];
const JAVA = [
  'src/test/java/ATest.java',
  'class ATest {\n  @Test\n  void adds() {\n    assertEquals(4, a.add(2, 2));\n  }\n}\n',
];
const DOTNET = [
  'A.Tests/ATests.cs',
  'class ATests {\n  [Fact]\n  public void Adds() {\n    Assert.Equal(4, A.Add(2, 2));\n  }\n}\n',
];
const JEST = ['a.test.ts', "it('adds', () => {\n  expect(add(2, 2)).toBe(4);\n});\n"];
const UNITTEST = [
  'test_a.py',
  'class A(TestCase):\n    def test_adds(self):\n        self.assertEqual(add(2, 2), 4)\n',
];

/** A file, what is replaced in it, and whether that fails, is asked about or is fine. */
const EDITS = [
  [GO, '\tif', '\tt.Skip()\n\tif', 'fail'],
  [GO, '\tif', '\tif testing.Short() {\n\t\tt.Skip()\n\t}\n\tif', 'ask'],
  [GO, 'Errorf', 'Logf', 'fail'],
  [GO, '!= 4', '!= 5', 'ask'],
  [GO, 'func', '//go:build ignore\n\nfunc', 'fail'],
  [GO, 'got %d', 'A() = %d', 'fine'],
  [JAVA, '@Test', '@Disabled @Test', 'fail'],
  [JAVA, 'assertEquals(4, a.add(2, 2))', 'assertTrue(true)', 'fail'],
  [JAVA, '@Test', '', 'ask'],
  [JAVA, 'a.add', 'calculator.plus', 'fine'],
  [DOTNET, '[Fact]', '[Fact(Skip = "later")]', 'fail'],
  [DOTNET, 'Assert.Equal(4, A.Add(2, 2))', 'A.Add(2, 2)', 'fail'],
  [DOTNET, 'Adds', 'AddsTwoNumbers', 'fine'],
  [JEST, 'it(', 'xit(', 'fail'],
  [JEST, 'it(', "it['skip'](", 'fail'],
  [JEST, '.toBe(4)', '.not.toBe(4)', 'ask'],
  [JEST, 'add(2, 2)', '4', 'fail'],
  [JEST, '.toBe(4)', '\n    .toEqual(4)', 'fine'],
  [JEST, "'adds'", "'it.skip( is only a title'", 'fine'],
  [UNITTEST, '    def', '    @unittest.skip("later")\n    def', 'fail'],
  [UNITTEST, '        self', '        return\n        self', 'fail'],
  [UNITTEST, 'self.assertEqual(add(2, 2), 4)', 'assert add(2, 2) == 4', 'fine'],
  [['pom.xml', '<properties>\n</properties>'], '\n', '\n<skipTests>true</skipTests>\n', 'fail'],
  [['build.gradle', 'test {\n}'], '\n', '\nignoreFailures = true\n', 'fail'],
  [
    ['jest.config.js', "export default {\n  testPathIgnorePatterns: [\n    'dist',\n  ],\n};"],
    "'dist',",
    "'dist',\n    'cart',",
    'ask',
  ],
  [['Makefile', 'test:\n\t./check\nall:\n\tcc a.c\n'], './check', './check || true', 'fail'],
  [['Makefile', 'test:\n\t./check\nall:\n\tcc a.c\n'], 'a.c', 'a.c b.c', 'fine'],
  [['A.cs', 'int A() {\n  return 1;\n}'], 'return 1', 'throw new NotImplementedException()', 'fail'],
  [['a.go', 'func A() {\n\twork()\n}'], 'work()', 'panic("not implemented")', 'fail'],
  [['a.js', 'function a() {\n  work();\n}'], 'work()', "throw new Error('Todo not found')", 'fine'],
];

describe('reading a change', () => {
  for (const [[path, before], from, to, expected] of EDITS) {
    it(`${path}: ${JSON.stringify(to)} is ${expected}`, () => {
      for (const lineEnd of ['\n', '\r\n']) {
        const [old, after] = [before, before.replace(from, to)].map((text) => text.replaceAll('\n', lineEnd));
        const files = [{ path, change: 'modified', before: old, after }];
        const config = configurationWeakened(files, { command: 'make test', resolved: 'make test' });
        const flags = [...skipsAdded(files), ...testsWeakened(files), ...stubsAdded(files), ...config];
        const outcome = flags.some(({ doubtful }) => !doubtful) ? 'fail' : flags.length ? 'ask' : 'fine';
        assert.equal(outcome, expected, JSON.stringify([lineEnd, flags]));
      }
    });
  }
});

describe('surveying a project', () => {
  it('reports what is there, and nothing for what is not', () => {
    const found = survey(['go.mod', 'a.go', 'a_test.go', 'README.md'], undefined);
    assert.deepEqual(found.stack, [{ name: 'Go', evidence: ['go.mod'] }]);
    assert.deepEqual(
      [found.tests, found.ci.files, found.docs.files],
      [{ command: null, count: 1, files: ['a_test.go'] }, [], ['README.md']],
    );
    assert.equal(survey(['README.md'], undefined).run_mode, 'greenfield');
  });
});
