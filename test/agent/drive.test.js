import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { driveToGate } from '../../src/agent/drive.ts';
import { askingGuard } from '../../src/agent/guard.ts';
import { diskWorkspace } from '../../src/node/disk-workspace.ts';
import { GOAL } from '../support/cart.js';
import { TestProject } from '../support/project.js';
import { BUILDS_IT_WRONG, call, MENDS_IT, PLANS_THE_DISCOUNT, say, ScriptedModel } from '../support/scripted-model.js';

const GIVES_UP = call('submit_work', { status: 'BLOCKED', summary: 'I could not do this.' });
const ONE_ATTEMPT = { maxTaskAttempts: 1 };

async function drive(project, turns) {
  const model = new ScriptedModel(turns);
  const host = {
    ports: project.ports,
    model,
    workspace: diskWorkspace(project.ports),
    guard: askingGuard(async () => false),
    signal: new AbortController().signal,
    report() {},
  };
  return { model, ...(await driveToGate(host, (await project.status()).run.id)) };
}

async function approved(guardrails, files) {
  const project = await new TestProject({
    files: { '.rstack/rstack.config.json': { guardrails }, ...files },
  }).planned();
  await project.approve('plan.md');
  return project;
}

describe('our own agents', () => {
  it('plan with read-only tools, stop at the gate, then build until the tests really pass', async () => {
    const project = new TestProject();
    await project.tool('sdlc_start', { goal: GOAL });
    const planning = await drive(project, [call('search', { pattern: 'function to(tal|p)' }), ...PLANS_THE_DISCOUNT]);
    assert.deepEqual(planning.model.requests[0].tools, ['list_files', 'search', 'read_file', 'submit_plan']);
    assert.match(planning.model.requests[1].answers[0], /^src\/cart.js:1:/);
    assert.equal(planning.status.next.artifact, 'plan.md');

    await project.approve('plan.md');
    const { status } = await drive(project, [...BUILDS_IT_WRONG, ...MENDS_IT]);
    assert.deepEqual([status.run.status, status.run.tasks[0].attempts], ['DONE', 2]);
  });

  it('are told what to correct, and change nothing, when a call is wrong or forbidden', async () => {
    const project = await approved(ONE_ATTEMPT);
    symlinkSync(join(project.home, 'new'), join(project.root, 'link'));
    const calls = [
      [call('teleport', {}), /no tool teleport/],
      [call('read_file', { file: 'a' }), /required property 'path'/],
      [call('read_file', { path: '../home/.gitconfig' }), /outside the project/],
      [call('write_file', { path: 'link', content: '' }), /outside the project/],
      [call('write_file', { path: `src/../${project.runPath('approvals.json')}`, content: '[]' }), /^Refused/],
      [call('edit_file', { path: 'src/cart.js', old_text: 'absent', new_text: '' }), /not in the file/],
      [call('edit_file', { path: 'src/cart.js', old_text: 'items', new_text: '' }), /occurs 2 times/],
      [call('run_command', { command: 'touch ran' }), /^Refused/],
    ];
    const { model } = await drive(project, [calls.map(([each]) => each), GIVES_UP]);
    calls.forEach(([, answer], index) => assert.match(model.requests[1].answers[index], answer));
    assert.equal(project.git('status', '--porcelain', '--', ':!.rstack'), '?? link\n');
  });

  it('keep the line endings and byte order mark of a file', async () => {
    const project = await approved(ONE_ATTEMPT, { 'a.txt': '\uFEFFone\r\ntwo\r\n' });
    await drive(project, [call('edit_file', { path: 'a.txt', old_text: 'one\ntwo', new_text: '$&\n2' }), GIVES_UP]);
    assert.equal(project.read('a.txt'), '\uFEFF$&\r\n2\r\n');
  });

  it('are stopped at the budgets for actions and for turns', async () => {
    const project = await approved({ ...ONE_ATTEMPT, maxToolCallsPerTask: 1, maxMessagesPerTask: 3 });
    const writes = ['a', 'b', 'c', 'd'].map((path) => call('write_file', { path, content: '' }));
    const { model, status } = await drive(project, writes);
    assert.deepEqual([model.requests.length, project.has('a'), project.has('b')], [3, true, false]);
    assert.equal(status.run.status, 'BLOCKED');
  });

  it('fail an attempt in which the model only says that it is done', async () => {
    const project = await approved(ONE_ATTEMPT);
    const { status } = await drive(project, [say('Done!'), say('All done.')]);
    assert.match(status.requests[0].sections[0].body, /stopped without calling submit_work/);
  });
});
