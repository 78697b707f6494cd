import assert from 'node:assert/strict';
import { GOAL, RIGHT } from '../support/cart.js';
import { eventually } from '../support/scratch.js';
import { BUILDS_IT_WRONG, call, MENDS_IT, PLANS_THE_DISCOUNT } from '../support/scripted-model.js';
import { useEditor } from './rig/editor.js';

describe('@rstack', () => {
  const editor = useEditor({ withModel: true });

  it('fails a false "all passing", retries with the real failure, and ends DONE', async () => {
    const project = editor.project();
    const window = await editor.open(project);
    const model = editor.script(
      ...PLANS_THE_DISCOUNT,
      ...BUILDS_IT_WRONG,
      async () => {
        await window.treeItem(/001-change IN_PROGRESS · attempt 2/).waitFor();
        await window.treeItem(/tests_pass observed · npm test exited with 1/).waitFor();
        await window.screenshot('chat-retry');
        return MENDS_IT[0];
      },
      call('run_command', { command: 'npm test' }),
      MENDS_IT[1],
    );
    await window.openSidePanel();
    await window.chat(`@rstack ${GOAL}`);

    const card = window.card('Approve the plan');
    await card.getByText('Ten percent off 1000 is 900').waitFor();
    await card.getByText('npm test').waitFor();
    await window.treeItem('Approve the plan').waitFor();
    await window.statusBar('RStack: 1 request').waitFor();
    await window.screenshot('chat-plan');
    assert.equal(project.git('status', '--porcelain', 'src', 'test'), '');
    await card.getByRole('button', { name: 'Approve' }).click();

    await window.dialog().getByText('npm test').waitFor();
    await window.dialog().getByRole('button', { name: 'Run' }).click();
    await window.chatReply('The run is DONE').waitFor();
    await window.treeItem(/001-change PASS · attempt 2 of 2/).waitFor();
    await window.screenshot('chat-done');

    assert.match(model.requests.at(-1).prompt, /Why the last attempt failed[^]*ten percent off[^]*990/);
    assert.match(model.requests.at(-1).answers[0], /^Exit code 0/);
    assert.ok(project.read('src/cart.js').includes(RIGHT));
    assert.equal(project.runJson('approvals.json')[0].actor.via, 'card');
    const commands = project.runLines('evidence.jsonl').filter(({ kind }) => kind === 'command');
    assert.deepEqual(
      commands.map(({ status }) => status),
      ['FAIL', 'PASS'],
    );
  });

  it('loses nothing to a cancelled request or a failing model', async () => {
    const project = await editor.project().planned();
    await project.approve('plan.md');
    const window = await editor.open(project);
    const model = editor.script(
      BUILDS_IT_WRONG[0],
      () => new Promise(() => {}),
      () => Promise.reject(new Error('Rate limit reached')),
      ...MENDS_IT,
    );

    await window.chat('@rstack /run');
    await eventually('the second model request', () => model.requests.length === 2);
    await window.cancelChat();
    await window.toast('Cancelled. Nothing is lost').waitFor();

    await window.chat('@rstack /run');
    await window.chatReply(/Rate limit reached[^]*Nothing is lost/).waitFor();

    await window.chat('@rstack /run');
    await window.chatReply('The run is DONE').waitFor();
    assert.equal(project.runJson('tasks.json').tasks[0].attempts, 1);
  });

  it('asks for a folder when none is open', async () => {
    const window = await editor.open();
    await window.chat(`@rstack ${GOAL}`);
    await window.chatReply('Open a folder first').waitFor();
  });
});
