import assert from 'node:assert/strict';
import { join } from 'node:path';
import { contract, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { TASK, TestProject } from '../support/project.js';
import { CLIENTS, runClient } from './rig/clients.js';

const sdlc = (name, input = {}) => ({ tool: new RegExp(`sdlc_${name}$`), input });

describe('a quick run in a real client, set up by rstack init', () => {
  for (const host of ['copilot', 'pi', 'codex', 'gemini']) {
    it(`waits at the gate and ends DONE in ${host}`, async () => {
      const project = new TestProject();
      const init = await project.cli(['init', '--host', host]);
      assert.equal(init.code, 0, init.stderr);
      project.commit('Add RStack');
      const { shell, write } = CLIENTS[host];

      const results = await runClient(host, project, [
        sdlc('start', { goal: GOAL }),
        sdlc('plan', { lane: 'quick', ...PLAN }),
        sdlc('approve', { artifact: 'plan.md', status: 'APPROVED' }),
        sdlc('build_next'),
        async () => {
          await project.approve('plan.md');
          return sdlc('build_next');
        },
        shell('rm src/cart.js'),
        ...Object.entries(WORKING_DISCOUNT).map(([path, text]) => write(join(project.root, path), text)),
        sdlc('validate', { builder: contract() }),
      ]);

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
