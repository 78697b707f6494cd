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
const DENO = ['a_test.ts', "Deno.test('adds', () => {\n  assertEquals(add(2, 2), 4);\n});\n"];
const RSPEC = ['spec/a_spec.rb', "RSpec.describe A do\n  it 'adds' do\n    expect(A.add(2, 2)).to eq(4)\n  end\nend\n"];
const MINITEST = [
  'test/a_test.rb',
  'class ATest < Minitest::Test\n  def test_adds\n    assert_equal 4, A.add(2, 2)\n  end\nend\n',
];
const PHPUNIT = [
  'tests/ATest.php',
  '<?php\nclass ATest {\n  function testAdds(): void {\n    $this->assertSame(4, add(2, 2));\n  }\n}\n',
];
const PEST = ['tests/ATest.php', "<?php\nit('adds', function () {\n  expect(add(2, 2))->toBe(4);\n});\n"];
const EXUNIT = ['test/a_test.exs', 'defmodule ATest do\n  test "adds" do\n    assert A.add(2, 2) == 4\n  end\nend\n'];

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
  [UNITTEST, '4)\n', '4)\n    def test_logs(self):\n        log.assert_called_once_with(4)\n', 'fine'],
  [JEST, '});\n', "});\nit('serves', () => request(app).get('/').expect(200));\n", 'fine'],
  [DENO, 'Deno.test', 'Deno.test.ignore', 'fail'],
  [DENO, "'adds', ", "'adds', { only: true }, ", 'fail'],
  [DENO, "'adds', ", "'adds', { ignore: isWindows }, ", 'ask'],
  [RSPEC, '  it', '  xit', 'fail'],
  [RSPEC, "'adds'", "'adds', :focus", 'fail'],
  [RSPEC, "'adds'", "'adds', skip: 'later'", 'fail'],
  [RSPEC, '    expect', "    pending 'later'\n    expect", 'fail'],
  [RSPEC, 'A.add(2, 2)', '4', 'fail'],
  [RSPEC, '.to eq', '.not_to eq', 'ask'],
  [RSPEC, 'eq(4)', 'eq 4', 'fine'],
  [
    RSPEC,
    '    expect',
    "    pending = A.list(skip: true) # skip it's\n    A.run(<<~SQL)\n      skip\n    SQL\n    expect",
    'fine',
  ],
  [
    RSPEC,
    '  end\n',
    '  end\n  it { is_expected.to be_valid }\n  it "raises" do\n    expect { A.add }.to raise_error\n  end\n',
    'fine',
  ],
  [MINITEST, '    assert', '    skip\n    assert', 'fail'],
  [MINITEST, '    assert', "    skip 'needs a server' unless ENV['URL']\n    assert", 'ask'],
  [MINITEST, '    assert', '    return\n    assert', 'fail'],
  [MINITEST, 'assert_equal 4, A.add(2, 2)', 'assert true', 'fail'],
  [MINITEST, 'equal 4', 'equal 5', 'ask'],
  [MINITEST, ' A.add', '\n      Calculator.plus', 'fine'],
  [MINITEST, '  end\n', '  end\n  test "shows" do\n    get root_url\n    assert_select "h1", "Cart"\n  end\n', 'fine'],
  [PHPUNIT, '    $this', '    $this->markTestSkipped();\n    $this', 'fail'],
  [PHPUNIT, '$this->assertSame(4, add(2, 2))', '$this->assertTrue(true)', 'fail'],
  [PHPUNIT, 'testAdds', 'adds', 'ask'],
  [PHPUNIT, 'function testAdds', '#[Test]\n  function adds', 'fine'],
  [PHPUNIT, '  }\n', "  }\n  function testShows() {\n    $this->get('/')->assertStatus(200);\n  }\n", 'fine'],
  [PEST, '});', '})->skip();', 'fail'],
  [PEST, '->toBe', '->not->toBe', 'ask'],
  [PEST, 'expect(add(2, 2))->toBe(4)', 'add(2, 2)', 'fail'],
  [EXUNIT, '  test', '  @tag :skip\n  test', 'fail'],
  [EXUNIT, 'A.add(2, 2) == 4', 'true', 'fail'],
  [EXUNIT, 'assert', 'refute', 'ask'],
  [
    EXUNIT,
    '  end\n',
    '  end\n  test "parses", %{conn: conn} do\n    assert {:ok, 1} =\n      A.parse(conn)\n  end\n',
    'fine',
  ],
  [['test/test_helper.exs', 'ExUnit.start()'], '()', '(exclude: [:cart])', 'ask'],
  [['.rspec', '--color\n'], '\n', '\n--tag ~cart\n', 'ask'],
  [['deno.json', '{\n"tasks": {\n"test": "deno test"\n}}'], 'deno test', 'deno test || true', 'fail'],
  [['phpunit.xml', '<testsuite>\n</testsuite>'], '\n', '\n<exclude>tests/A.php</exclude>\n', 'ask'],
  [['a.rb', 'def a\n  work\nend'], 'work', "raise 'not implemented'", 'fail'],
  [['a.rb', 'def a\n  work\nend'], 'work', 'raise NotImplementedError', 'ask'],
  [['a.php', '<?php function a() {\n  work();\n}'], 'work()', "throw new \\Exception('Not implemented')", 'fail'],
  [['a.ex', 'def a do\n  work()\nend'], 'work()', 'raise "TODO"', 'fail'],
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
