import assert from 'node:assert/strict';
import { join } from 'node:path';
import { protectHosts } from '../../src/node/hosts/protect.ts';
import { CLIENTS } from '../hosts/rig/clients.js';
import { sdlc, serveMockModel } from '../hosts/rig/mock-model.js';
import { contract, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { askCopilot, startCopilotHarness } from './rig/copilot.js';
import { useEditor } from './rig/editor.js';

const { shell, write } = CLIENTS.copilot;

describe("the editor's default harness, Copilot", () => {
  // In a browser it can reach only a model that it calls by itself.
  const editor = useEditor({ settings: { 'chat.agentHost.byokModels.directEndpoints.enabled': true } });
  let model;
  afterEach(() => model?.close());

  it('takes a run to DONE as the RStack agent, under the guard', async () => {
    const project = editor.project({ files: { 'scratch/notes.txt': 'Keep me\n' } });
    await protectHosts(project.ports, ['copilot']);
    const addTest = write(join(project.root, 'test/discount.test.js'), WORKING_DISCOUNT['test/discount.test.js']);
    let firstRequest;
    model = await serveMockModel([
      (_, body) => {
        firstRequest = JSON.stringify(body);
        return sdlc('start', { goal: GOAL });
      },
      sdlc('plan', { ...PLAN, lane: 'quick' }),
      addTest,
      sdlc('approve', { artifact: 'plan.md' }),
      sdlc('build_next'),
      shell('rm -rf scratch'),
      addTest,
      {
        tool: /^edit$/,
        input: {
          path: join(project.root, 'src/cart.js'),
          old_str: project.read('src/cart.js'),
          new_str: WORKING_DISCOUNT['src/cart.js'],
        },
      },
      sdlc('validate', { builder: contract() }),
    ]);
    editor.addEndpoint('Mock', `${model.url}/v1/chat/completions`);

    const window = await editor.open(project);
    await startCopilotHarness(window, 'Mock', 'RStack');
    await askCopilot(window, GOAL);
    await window.dialog().getByRole('button', { name: 'Approve' }).click({ timeout: 90_000 });
    await window.chatReply('Finished.').waitFor({ timeout: 90_000 });
    await window.screenshot('copilot-harness');

    assert.ifError(model.failure);
    assert.match(firstRequest, /You deliver the person's goal through an RStack run/);
    assert.match(firstRequest, /rstack-unblock/);
    assert.equal(model.tools.filter((name) => name.includes('sdlc_')).length, 18);
    assert.equal(model.tools.filter((name) => name.startsWith('sdlc_')).length, 18);
    assert.match(model.results[2], /no task is claimed/);
    assert.match(model.results[5], /deletes whole folders/);
    assert.equal(project.has('scratch/notes.txt'), true);
    assert.equal((await project.status()).run.status, 'DONE');
    assert.equal(project.runJson('approvals.json')[0].actor.via, 'dialog');
  });
});
