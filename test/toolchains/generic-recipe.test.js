import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { TestProject } from '../support/project.js';

const [, RECIPE] = /```python\n([^]*?)```/.exec(readFileSync('docs/agents.md', 'utf8'));
const CALLS = [
  ['terminal', { cmd: 'ls' }],
  ['terminal', { cmd: 'rm -r src' }],
  ['terminal', { command: 'git push --force' }],
  ['write_file', { path: '.rstack/policy.json' }],
];

describe("the manual's recipe for any other agent", () => {
  it('blocks everything until RStack is set up, and then only what needs a person', async () => {
    const project = new TestProject();
    const script = `${RECIPE}\nprint(json.dumps([bool(rstack_objection(*call)) for call in ${JSON.stringify(CALLS)}]))`;
    const blocked = async () => JSON.parse((await project.spawn('python3', ['-c', script])).stdout);
    assert.deepEqual(await blocked(), [true, true, true, true]);
    await project.cli(['init', '--host', 'generic']);
    assert.deepEqual(await blocked(), [false, true, true, true]);
    assert.match(project.read('AGENTS.md'), /rstack tool sdlc_status/);
  });
});
