import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { judgeAction } from '../../src/harness/guard/judge.ts';
import { bash, governed, requestIn, told, write } from '../support/hook.js';
import { CLI, TASK } from '../support/project.js';

const withBudget = (maxToolCallsPerTask) =>
  governed({ '.rstack/rstack.config.json': { guardrails: { maxToolCallsPerTask } } }).claimed();

describe('the budget of edits and commands', () => {
  it('stops edits and commands at the budget, counts a call once, and goes on when a person extends it', async () => {
    const project = await withBudget(2);
    const edit = (id) => told(project, { ...write('a.js'), session_id: 's', tool_use_id: id }, { host: 'claude' });
    assert.deepEqual([await told(project, bash('npm test')), await edit('a'), await edit('a')], ['', '', '']);
    const artifact = requestIn(await edit('b'));
    for (const call of [bash('cat a.js'), write(project.runPath(`tasks/${TASK}/builder.json`))]) {
      assert.equal(await told(project, call), '');
    }
    await project.approve(artifact);
    assert.deepEqual([await edit('b'), await edit('c')], ['', '']);
    assert.match(await edit('d'), /budget of 4/);
    assert.equal(project.events('guardrail_triggered')[0].limit_name, 'maxToolCallsPerTask');
  });

  it('gives no call back when the events are cut short', async () => {
    const project = await withBudget(1);
    assert.equal(await told(project, write('src/cart.js')), '');
    project.write({ [project.runPath('events.jsonl')]: '' });
    assert.match(await told(project, write('src/cart.js')), /budget of 1/);
  });

  it('gives its last call to only one of two hooks that race, and charges the other nothing', async () => {
    const project = await withBudget(1);
    const edit = JSON.stringify({ ...write('rival.js'), cwd: project.root });
    const { guard } = project.ports;
    let rival;
    // The other process runs from start to end just before this one lists its call.
    const log = (...line) => {
      rival ??= spawnSync(process.execPath, [CLI, 'guard', '--host', 'generic'], { input: edit, env: project.env });
      guard.log(...line);
    };
    const call = { tool: 'Write', action: { kind: 'write', paths: ['a.js'], content: '' }, cwd: project.root };
    const ports = { ...project.ports, guard: { ...guard, log } };
    const denial = await judgeAction(ports, { ...call, host: 'generic' }, { role: 'builder' });
    assert.equal(rival.status, 0);
    await project.approve(requestIn(denial?.reason));
    assert.equal(await told(project, write('a.js')), '');
    assert.match(await told(project, write('a.js')), /budget of 2/);
  });

  it('counts each of many calls once when two hook files show them all', async () => {
    const project = await withBudget(12);
    const ids = Array.from({ length: 12 }, (_, id) => String(id));
    for (const host of ['copilot', 'claude']) {
      for (const id of ids) {
        assert.equal(await told(project, { ...write(`${id}.js`), session_id: 's', tool_use_id: id }, { host }), '');
      }
    }
    assert.match(await told(project, write('a.js')), /budget of 12/);
  });
});
