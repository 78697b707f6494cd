import assert from 'node:assert/strict';
import { detectTestCommand } from '../../src/core/checks/test-command.ts';
import { openFolder } from '../../src/node/folder.ts';
import { scratchFolder, writeFiles } from '../support/scratch.js';

const tested = { scripts: { test: 'mocha' } };

describe('test command detection', () => {
  const cases = [
    [{ 'package.json': tested }, 'npm test'],
    [{ 'package.json': `\uFEFF${JSON.stringify(tested)}` }, 'npm test'],
    [{ 'package.json': '{ "scripts": ' }, 'npm test'],
    [{ 'package.json': tested, 'pnpm-lock.yaml': '' }, 'pnpm test'],
    [{ 'package.json': tested, 'yarn.lock': '' }, 'yarn test'],
    [{ 'package.json': tested, 'bun.lock': '' }, 'bun run test'],
    [{ 'package.json': { ...tested, packageManager: 'pnpm@9.0.0' }, 'yarn.lock': '' }, 'pnpm test'],
    [{ 'package.json': { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }, undefined],
    [{ 'package.json': {}, 'pytest.ini': '' }, 'python3 -m pytest'],
    [{ 'tests/test_cart.py': '' }, 'python -m pytest', 'windows'],
    [{ 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' }, 'uv run pytest'],
    [{ 'cart_test.py': '', '.venv/pyvenv.cfg': '' }, '.venv/bin/python -m pytest'],
    [{ 'go.mod': '' }, 'go test ./... -v'],
    [{ 'Cargo.toml': '[package]' }, 'cargo test --no-fail-fast'],
    [{ 'Cargo.toml': '[workspace]' }, 'cargo test --no-fail-fast --workspace'],
    [{ 'pom.xml': '' }, 'mvn -B test --fail-at-end'],
    [{ 'pom.xml': '', mvnw: '' }, './mvnw -B test --fail-at-end'],
    [{ 'build.gradle.kts': '' }, 'gradle cleanTest test --continue'],
    [{ 'build.gradle': '', gradlew: '', 'gradlew.bat': '' }, '.\\gradlew.bat cleanTest test --continue', 'windows'],
    [{ 'Shop.sln': '' }, 'dotnet test'],
    [{ 'deno.json': {} }, 'deno test --allow-all'],
    [{ 'deno.jsonc': '{ // Comment\n "tasks": { "test": "deno test -R" } }' }, 'deno task test'],
    [{ 'spec/cart_spec.rb': '' }, 'rspec'],
    [{ Gemfile: '', '.rspec': '', 'package.json': {} }, 'bundle exec rspec'],
    [{ Gemfile: '', 'bin/rails': '', 'test/test_helper.rb': '' }, 'ruby bin/rails test'],
    [{ Gemfile: '', Rakefile: 'Minitest::TestTask.create' }, 'bundle exec rake test'],
    [{ Gemfile: '', Rakefile: 'task :site' }, undefined],
    [{ 'composer.json': { scripts: { test: ['phpunit'] } } }, 'composer test'],
    [{ 'composer.json': { 'require-dev': { 'pestphp/pest': '^3' } }, 'phpunit.xml': '' }, 'php vendor/bin/pest'],
    [
      { 'composer.json': { 'require-dev': { 'phpunit/phpunit': '^11' } }, 'phpunit.xml.dist': '' },
      'php vendor/bin/phpunit',
    ],
    [{ 'phpunit.xml': '' }, 'phpunit'],
    [{ 'composer.json': {} }, undefined],
    [{ 'mix.exs': '' }, 'mix test'],
    [{ Makefile: 'all:\n\ttrue\ntest: all\n' }, 'make test'],
    [{ Makefile: 'test := 1\ncheck:\n' }, 'make check'],
    [{ 'README.md': '' }, undefined],
  ];
  cases.forEach(([files, command, windows], index) => {
    it(`${index + 1}. ${Object.keys(files).join(', ')}: ${command ?? 'none'}`, () => {
      const root = scratchFolder();
      writeFiles(root, files);
      assert.equal(detectTestCommand(openFolder(root), Boolean(windows)), command);
    });
  });
});
