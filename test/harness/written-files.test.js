import assert from 'node:assert/strict';
import { join } from 'node:path';
import { readGoalFile } from '../../src/harness/goal/state.ts';
import { parseFile } from '../../src/harness/registry/scan.ts';
import { bareProject } from '../support/project.js';

describe('goals and plugins as people save them', () => {
  const open = (files) => bareProject({ files });

  it('points out a misspelt key in a criterion', () => {
    const criteria = [{ id: 'a', kind: 'command', command: 'true', expected_exit_code: 1 }];
    const { ports, root } = open({ 'goal.json': { criteria } });
    assert.match(readGoalFile(ports, join(root, 'goal.json')).reason, /did you mean "expect_exit_code"/);
  });

  it('takes a trailing comma in a plugin, and names the cause of what it cannot read', async () => {
    const { project } = open({
      'loose.json': '{ "name": "shop", }',
      'broken.json': '{\n"name": shop }',
      'wide.md': Buffer.from('\uFEFF# Agent', 'utf16le'),
    }).ports;
    assert.deepEqual((await parseFile(project, 'loose.json')).header, { name: 'shop' });
    await assert.rejects(parseFile(project, 'broken.json'), /at shop\), on line 2/);
    await assert.rejects(parseFile(project, 'wide.md'), /save it as UTF-8/);
  });
});
