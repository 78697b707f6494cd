import assert from 'node:assert/strict';
import { contract, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { TASK, TestProject } from '../support/project.js';
import { CLIENTS, runClient } from './rig/clients.js';
import { sdlc } from './rig/mock-model.js';

/** Codex keeps MCP tools behind a search for the models that it knows, and the scripted one does not search. */
const FLAGS = { codex: ['--model', 'mock'] };

describe('a quick run in a real client, set up by rstack init', () => {
  for (const host of ['copilot', 'pi', 'codex', 'gemini']) {
    it(`waits at the gate and ends DONE in ${host}`, async () => {
      const project = new TestProject();
      const init = await project.cli(['init', '--host', host]);
      assert.equal(init.code, 0, init.stderr);
      project.commit('Add RStack');
      const { shell } = CLIENTS[host];

      const results = await runClient(
        host,
        project,
        [
          sdlc('start', { goal: GOAL }),
          sdlc('plan', { lane: 'quick', ...PLAN }),
          sdlc('approve', { artifact: 'plan.md', status: 'APPROVED' }),
          sdlc('build_next'),
          async () => {
            await project.approve('plan.md');
            return sdlc('build_next');
          },
          ...Object.entries(WORKING_DISCOUNT).map(([path, text]) => shell(`cat > ${path} <<'END'\n${text}END`)),
          sdlc('validate', { builder: contract() }),
        ],
        { flags: FLAGS[host] },
      );

      assert.match(results[3], /waits for a person to approve plan.md/);
      assert.match(results[4], /Ten percent off 1000 is 900/);
      assert.match(results.at(-1), /PASS[^]*the run is done/);
      assert.deepEqual(
        project.runJson('tasks.json').tasks.map(({ id, status, agent }) => [id, status, agent]),
        [[TASK, 'PASS', host]],
      );
    });
  }
});

describe('the Pi extension', () => {
  it('adds the skills and the orchestrator, logs tool calls, and records the end of the session', async () => {
    const project = new TestProject();
    await project.cli(['init', '--host', 'pi']);
    let sent;
    const starts = (_, request) => ((sent = JSON.stringify(request.messages)), sdlc('start', { goal: GOAL }));
    const steps = [starts, CLIENTS.pi.shell('echo hello'), sdlc('plan', { lane: 'quick', approach: ' ' })];
    const results = await runClient('pi', project, steps, { prompt: 'Use RStack for this' });

    assert.match(sent, /rstack-unblock/);
    assert.match(sent, /You lead one run from goal to DONE/);
    assert.match(results[2], /approach/);
    const types = project.runLines('events.jsonl').map(({ type }) => type);
    assert.ok(types.includes('tool_call') && types.includes('tool_result'), types.join());
    assert.equal(types.at(-1), 'session_shutdown');
  });
});
