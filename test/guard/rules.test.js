import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { assess } from '../../src/core/enforcement/assess.ts';
import { denyingRule, exactRule, isAllowed } from '../../src/core/enforcement/project-rules.ts';
import { machine } from '../core/guard/cases.js';

const CONTEXT = machine();
const actionOf = (text) =>
  text.startsWith('write:')
    ? { kind: 'write', paths: text.slice(6).split(',') }
    : { kind: 'shell', shell: 'bash', command: text };
const allows = (rule, text) => isAllowed([rule], actionOf(text), assess(actionOf(text), CONTEXT));

describe("a project's rules", () => {
  for (const [rule, text, expected] of [
    ['git push', 'git push', true],
    ['git push', 'git push --force', false],
    ['git push', 'git push && rm -rf src', false],
    ['git push origin feature/*', 'git push origin feature/cart', true],
    ['git push origin *', 'git push origin --force', false],
    ['git push origin *', 'git push origin +main', false],
    ['git push origin *', 'git push origin :main', false],
    ['rm -rf dist/*', 'rm -rf dist/../src', false],
    ['rm -rf dist/*', 'rm -rf dist/a;reboot', false],
    ['rm -rf *', 'rm -rf /', false],
    ['write:Dockerfile', 'write:Dockerfile', true],
    ['write:Dockerfile', 'write:Dockerfile,.env', false],
    ['write:infra/*.tf', 'write:infra/main.tf', true],
  ]) {
    it(`allow "${rule}" ${expected ? 'covers' : 'does not cover'} ${text}`, () =>
      assert.equal(allows(rule, text), expected));
  }

  it("the card's rule covers its own command and no other", () => {
    const command = fc.stringMatching(/^[a*][a*\\ ]{0,4}[a*]$/);
    const property = fc.property(command, command, (one, other) => allows(exactRule(one), other) === (one === other));
    fc.assert(property, {
      seed: 5,
      numRuns: 300,
      examples: [
        ['a *', 'a *'],
        ['a *', 'a \\*'],
        ['a *', 'a a'],
      ],
    });
  });

  for (const [rule, text, expected] of [
    ['git commit', 'cd a && env A=1 git commit -m x', true],
    ['git commit', 'echo "git commit"', false],
    ['git commit', 'git commit-graph verify', false],
    ['git * --no-verify', 'git commit --no-verify -m x', true],
    ['write:migrations/', 'echo x > Migrations/1.sql', true],
    ['write:migrations', 'write:src/migrations.js', false],
  ]) {
    it(`deny "${rule}" ${expected ? 'stops' : 'lets pass'} ${text}`, () =>
      assert.equal(denyingRule([rule], assess(actionOf(text), CONTEXT)), expected ? rule : undefined));
  }
});

describe('tools known only by name', () => {
  for (const [name, category] of [
    ['mcp__github__delete_repository', 'broad-delete'],
    ['postgres-drop_table', 'db-destroy'],
    ['git.cleanAll', 'git-force'],
    ['workbench.extensions.uninstallExtension', 'protected-config-write'],
    ['mcp__vercel__get_deploy_log', null],
    ['editor.action.formatDocument', null],
  ]) {
    it(`${name} is ${category ?? 'routine'}`, () =>
      assert.equal(assess({ kind: 'named', name }, CONTEXT).category, category));
  }
});

describe('an interactive prompt', () => {
  it('needs an approval, where running a file does not', () => {
    const commands = ['sh', '/bin/bash -il', 'python3', 'python3 app.py', 'node --version'];
    assert.deepEqual(
      commands.filter((command) => assess(actionOf(command), CONTEXT).destructive),
      commands.slice(0, 3),
    );
  });
});
