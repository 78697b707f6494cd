import assert from 'node:assert/strict';
import { join } from 'node:path';
import { stageArtifact } from '../../src/core/run/stages.ts';
import { contract, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { ARTIFACTS } from '../support/lanes.js';
import { eventually, scratchFolder, writeFiles } from '../support/scratch.js';
import { call, say } from '../support/scripted-model.js';
import { askCopilot, startCopilot } from './rig/copilot.js';
import { useEditor } from './rig/editor.js';

const ours = ({ tools }) => tools.filter((name) => name.includes('sdlc_'));

describe("Copilot's agent mode", () => {
  // With every confirmation of the editor switched off, so that only RStack's own dialog stands for the person.
  const editor = useEditor({
    withModel: true,
    settings: {
      'chat.permissions.default': 'autoApprove',
      'chat.agent.maxRequests': 100,
      'rstack.agents.workerModel': 'scripted/model',
    },
  });

  async function openAgent(project) {
    const window = await editor.open(project);
    await startCopilot(window, 'RStack');
    return window;
  }

  it('drives a standard run as the RStack agent, with its own edit tools and no participant', async () => {
    const project = editor.project();
    const window = await openAgent(project);
    const create = (path, content) => call('create_file', { filePath: join(project.root, path), content });
    // Copilot's edit tools return before the editor has saved. A real model takes longer than that to answer.
    const onceSaved = (files, turn) => async () => {
      const isSaved = ([path, content]) => project.has(path) && project.read(path) === content;
      await eventually('the edits to be saved', () => Object.entries(files()).every(isSaved));
      return turn;
    };
    const handIn = (stage, files_modified) =>
      call('sdlc_validate', {
        builder: contract({ files_modified, stage_summaries: [{ stage_id: stage, ...contract().memory_summary }] }),
      });
    const stage = (id) => {
      const [path, content] = [() => project.runPath(stageArtifact(id)), JSON.stringify(ARTIFACTS[id])];
      return [
        call('sdlc_build_next', {}),
        () => create(path(), content),
        onceSaved(() => ({ [path()]: content }), handIn(id, [])),
      ];
    };
    const gates = ['plan.md', 'requirements.json', 'architecture.md', 'release-readiness.json'];
    const [plan, requirements, architecture, release] = gates.map((artifact) => call('sdlc_approve', { artifact }));
    const model = editor.script(
      call('sdlc_start', { goal: GOAL }),
      call('sdlc_plan', { ...PLAN, lane: 'standard', steps: [] }),
      plan,
      ...stage('02-requirements'),
      requirements,
      ...stage('06-architecture'),
      architecture,
      call('sdlc_build_next', {}),
      call('replace_string_in_file', {
        filePath: join(project.root, 'src/cart.js'),
        oldString: project.read('src/cart.js'),
        newString: WORKING_DISCOUNT['src/cart.js'],
      }),
      create('test/discount.test.js', WORKING_DISCOUNT['test/discount.test.js']),
      onceSaved(() => WORKING_DISCOUNT, call('sdlc_delegate', { agent: 'validator', task: '004-implementation' })),
      handIn('07-code', Object.keys(WORKING_DISCOUNT)),
      call('sdlc_build_next', {}),
      handIn('08-testing', []),
      ...stage('10-summary'),
      release,
      call('sdlc_validate', {}),
      say('All finished.'),
    );

    await askCopilot(window, GOAL);
    for (const gate of gates) {
      const approve = window.dialog().getByRole('button', { name: 'Approve' });
      assert.equal(await eventually('a gate', async () => (await project.status()).next.artifact, 90_000), gate);
      await approve.waitFor();
      await window.screenshot(`agent-mode-${gate}`);
      await approve.click();
      await eventually(`the answer to ${gate}`, async () => (await project.status()).next.artifact !== gate);
    }
    await window.chatReply('All finished').waitFor({ timeout: 60_000 });
    await window.screenshot('agent-mode-done');

    assert.equal((await project.status()).run.status, 'DONE');
    assert.match(model.requests[0].prompt, /You deliver the person's goal through an RStack run/);
    assert.match(model.requests[0].prompt, /rstack-unblock/);
    assert.equal(ours(model.requests[0]).length, 18);
    assert.deepEqual(
      project.runJson('approvals.json').map(({ actor }) => actor.via),
      Array(4).fill('dialog'),
    );
    assert.equal(project.runJson('tasks/004-implementation/validator-code.json').model, 'scripted/model');
  });

  it('sees each tool once when they come over MCP, and reaches any folder with them', async () => {
    const [other, project] = [0, 1].map(() => editor.project({ files: { '.rstack/rstack.config.json': {} } }));
    const scratch = scratchFolder();
    const folders = [other, project].map(({ root }) => ({ path: root }));
    writeFiles(scratch, { 'both.code-workspace': { folders, settings: { 'rstack.agents.toolsVia': 'mcp' } } });
    const window = await openAgent({ workspace: join(scratch, 'both.code-workspace') });
    const model = editor.script(
      (request) =>
        call(
          ours(request).find((name) => name.endsWith('sdlc_start')),
          { goal: GOAL, folder: project.root },
        ),
      say('All finished.'),
    );
    await askCopilot(window, GOAL);
    await window.chatReply('All finished').waitFor({ timeout: 90_000 });
    assert.deepEqual(
      ours(model.requests[0]).map((name) => name.startsWith('mcp_')),
      Array(18).fill(true),
    );
    assert.equal((await project.status()).run.goal, GOAL);
  });
});
