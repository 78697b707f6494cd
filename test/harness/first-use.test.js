import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { initProject } from '../../src/harness/init.ts';
import { openPorts } from '../../src/node/ports.ts';
import { bareProject, TestProject } from '../support/project.js';

describe('a first use', () => {
  it('in the home folder is refused, and writes nothing in the private store', async () => {
    const project = bareProject();
    const ports = openPorts(project.home, project.env);
    assert.equal((await initProject(ports, undefined)).code, 'not_a_project');
    assert.equal((await project.tool('sdlc_start', { goal: 'tidy up' }, { ports })).error, 'not_a_project');
    assert.deepEqual(readdirSync(project.home), ['.gitconfig']);
  });

  it('with the test runner not installed says so, and spends no attempt', async () => {
    const files = { '.rstack/rstack.config.json': { sandbox: { command: 'absent-runner' } } };
    const project = await new TestProject({ git: false, files }).claimed();
    const { status, text } = await project.handIn({ 'src/tax.js': 'export const rate = 1;\n' });
    assert.equal(status, 'PENDING');
    assert.match(text, /absent-runner.*install the project's dependencies/);
  });
});
