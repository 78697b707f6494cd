import { useEditor } from './rig/editor.js';

describe("editing RStack's files", () => {
  const editor = useEditor();

  it('marks a bad value, allows a comment, and completes a key', async () => {
    const project = editor.project({ files: { '.rstack/policy.json': '{\n\n// a note\n"allow_express": "yes"\n}' } });
    const window = await editor.open(project);
    await window.page.getByRole('treeitem', { name: '.rstack' }).first().click();
    await window.page
      .getByRole('treeitem', { name: /^policy\.json/ })
      .first()
      .click();
    await window.palette('View: Focus Problems');
    const problems = window.page.locator('.markers-panel');
    await problems.getByText('Expected "boolean"').waitFor();
    await problems.getByText('Comments are not permitted').waitFor({ state: 'detached' });

    await window.page.locator('.editor-instance .view-line').nth(1).click();
    await window.page.keyboard.press('Control+Space');
    await window.page.locator('.suggest-widget').getByText('enforce_in_express').waitFor();
    await window.screenshot('settings-completion');
  });

  it("opens the card unasked when a run's file changes", async () => {
    const project = await editor.project().planned();
    const window = await editor.open(project);
    await window.statusBar('RStack: 1 request').waitFor();
    project.write({ [project.runPath('approvals.json')]: [{ artifact: 'plan.md', status: 'APPROVED' }] });
    await window.card("Keep or restore the run's files").getByRole('button', { name: 'Restore' }).click();
    await window.card('Approve the plan').waitFor();
  });
});
