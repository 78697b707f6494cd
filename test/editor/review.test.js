import assert from 'node:assert/strict';
import { CART, QUICK_TESTS } from '../attest/support.js';
import { BROKEN_DISCOUNT, RIGHT, WORKING_DISCOUNT, WRONG } from '../support/cart.js';
import { ARTIFACTS, follow, plan, waitsFor } from '../support/lanes.js';
import { useEditor } from './rig/editor.js';

describe('the artifact review', () => {
  const editor = useEditor({ withChat: false });

  it('shows an edit to an attested file as drift, with its diff, until it is checked again', async () => {
    const project = await editor.project({ files: QUICK_TESTS }).claimed();
    await project.handIn(BROKEN_DISCOUNT);
    await project.tool('sdlc_build_next');
    await project.handIn(WORKING_DISCOUNT);
    const window = await editor.open(project);
    const { page } = window;
    const button = (name) => window.webview().getByRole('button', { name });
    await window.statusBar('RStack: done').waitFor();

    await window.treeItem(/^src/).click();
    await window.treeItem(/^cart\.js/).dblclick();
    await page.locator('.monaco-editor .view-line', { hasText: 'percentOff' }).first().click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.insertText('// Whole cents.');
    await page.keyboard.press('ControlOrMeta+S');
    const mark = page.locator('.explorer-folders-view [aria-label*="cart.js"][aria-label*="Drifted"]');
    await mark.waitFor();
    await window.screenshot('review-explorer');

    await window.openSidePanel();
    await window.treeItem('src/cart.js drifted').click();
    await window.card(CART).getByText('+// Whole cents.').waitFor();
    await window.screenshot('review-drift');
    assert.deepEqual(await window.accessibilityFindings(), []);

    await button('Attempt 1 → 2').click();
    await window.card(CART).getByText(`-  return ${WRONG};`).waitFor();
    await window.card(CART).getByText(`+  return ${RIGHT};`).waitFor();
    await button('Since attested').click();
    await window.card(CART).getByText('+// Whole cents.').waitFor();
    await button('Open in Diff Editor').click();
    await page.locator('.monaco-diff-editor .line-insert').first().waitFor();
    await window.screenshot('review-diff-editor');

    await window.palette('RStack: Review Artifacts and Changes');
    await button(/^001-change/).click();
    await button('What the task changed').click();
    await window.webview().getByRole('heading', { name: 'test/discount.test.js' }).waitFor();
    await button('Open in Diff Editor').click();
    await page.locator('.multiDiffEditor').getByText('discount.test.js').first().waitFor();
    await window.screenshot('review-multi-diff');

    await window.inlineAction('Evidence', 'Check Drifted Work Again');
    await window.card('Check drifted work again').getByRole('button', { name: 'Test and Attest' }).click();
    await window.treeItem('Evidence What is on disk is what was checked').click();
    await button('Write the Receipt').click();
    await window.toast('The receipt is in .rstack/receipts').waitFor();
    await window.screenshot('review-rechecked');
    project.write({ 'key.pem': project.ports.keys.publicKey() });
    const verified = await project.cli([
      'verify',
      '--receipt',
      '.rstack/receipts',
      '--key',
      'key.pem',
      '--base',
      'main',
    ]);
    assert.equal(verified.code, 0, verified.stdout + verified.stderr);
  });

  it('words a JSON artifact and its changes, in a narrow window', async () => {
    const project = await plan(editor.project({ files: QUICK_TESTS }), 'standard');
    await follow(project, waitsFor('architecture.md'));
    const window = await editor.open(project);
    await window.palette('RStack: Review Artifacts and Changes');
    await window.card('003-architecture').getByText('Whole cents, rounded once').waitFor();
    await window.screenshot('review-artifact');

    const added = { id: 'FR-2', description: '<img src=x> is refused' };
    const functional = [...ARTIFACTS['02-requirements'].functional, added];
    project.write({ [project.runPath('artifacts/stages/02-requirements/requirements.json')]: { functional } });
    await window.webview().getByText('• FR-2: <img src=x> is refused').waitFor();
    await window.checkEveryLook('review');
  });
});
