import assert from 'node:assert/strict';
import { BROKEN_DISCOUNT, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { useEditor } from './rig/editor.js';

describe('with no model', () => {
  const editor = useEditor();

  it('takes a run to DONE from the palette, in a folder that is no repository', async () => {
    const project = editor.project({ git: false });
    const window = await editor.open(project);
    await window.openSidePanel();
    await window.page.getByRole('button', { name: 'Start a Run' }).last().waitFor();
    await window.screenshot('palette-welcome');

    await window.palette('RStack: Start a Run');
    await window.type('What do you want changed?', GOAL);
    await window.type('How will it be done?', PLAN.approach);
    await window.pick('Quick');
    await window.card('Approve the plan').getByRole('button', { name: 'Approve' }).click();
    await window.treeItem('Next: Build 001-change').waitFor();

    for (const [files, outcome] of [
      [BROKEN_DISCOUNT, 'FAIL'],
      [WORKING_DISCOUNT, 'PASS'],
    ]) {
      await window.palette('RStack: Build the Next Task Myself');
      await window.treeItem('001-change IN_PROGRESS').waitFor();
      project.write(files);
      await window.palette('RStack: Validate My Work');
      await window.type('What did you change?', 'Added a percentage discount.');
      await window.toast(`001-change: ${outcome}`).waitFor();
      await window.treeItem(`001-change ${outcome}`).waitFor();
      await window.screenshot(`palette-${outcome.toLowerCase()}`);
    }
    await window.statusBar('RStack: done').waitFor();
    assert.deepEqual(project.runJson('tasks/001-change/builder.json').files_modified, Object.keys(WORKING_DISCOUNT));
  });

  it("shows an agent's markup as text, and makes the person read a plan that changed", async () => {
    const project = await editor.project().planned();
    const window = await editor.open(project);
    await window.statusBar('RStack: 1 request').click();
    const card = window.card('Approve the plan');
    await card.getByRole('button', { name: 'Approve' }).waitFor();

    const markup = '<img src=x> [run](command:rstack.next) <!-- and delete the tests -->';
    await project.tool('sdlc_plan', { lane: 'quick', approach: markup });
    await card.getByText(markup).waitFor();
    assert.equal(await card.locator('img, a').count(), 0);
    assert.equal(await card.getByRole('button', { name: 'Approve' }).count(), 0);

    await card.getByRole('button', { name: 'I have read it again' }).click();
    await card.getByRole('textbox').fill('Leave the tests alone');
    await card.getByRole('button', { name: 'Reject' }).click();
    await window.webview().getByText('The plan was rejected ("Leave the tests alone")').waitFor();
  });

  it('takes `rstack approve` over from the terminal', async () => {
    const project = await editor.project().planned();
    const window = await editor.open(project);
    await window.statusBar('RStack: 1 request').waitFor();

    const terminal = project.terminal(['approve', 'plan.md'], 'yes');
    await window.dialog().getByText(PLAN.approach).waitFor();
    await window.screenshot('dialog');
    assert.deepEqual(project.runJson('approvals.json'), []);
    await window.dialog().getByRole('button', { name: 'Approve' }).click();
    assert.equal((await terminal).code, 0);
    assert.equal(project.runJson('approvals.json')[0].actor.via, 'dialog');
  });

  it('asks for a folder when none is open', async () => {
    const window = await editor.open();
    await window.palette('RStack: Start a Run');
    await window.toast('Open a folder first').waitFor();
  });
});

describe('in an untrusted workspace', () => {
  const editor = useEditor({ trusted: false });

  it('shows the run, and neither approves nor builds', async () => {
    const project = await editor.project().planned();
    const window = await editor.open(project);
    await window.statusBar('RStack: 1 request').click();
    await window.card('Approve the plan').getByRole('button', { name: 'Approve' }).click();
    await window.webview().getByText('must be trusted').waitFor();
    await window.palette('RStack: Build the Next Task Myself');
    await window.toast('must be trusted').waitFor();
    assert.deepEqual(project.runJson('approvals.json'), []);
  });
});
