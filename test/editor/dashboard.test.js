import assert from 'node:assert/strict';
import { BROKEN_DISCOUNT } from '../support/cart.js';
import { useChatService } from '../support/chat-service.js';
import { eventually } from '../support/scratch.js';
import { useEditor } from './rig/editor.js';
import { press } from './rig/workbench.js';

const SKIPPED = "import test from 'node:test';\ntest.skip('later', () => {});\n";

describe('the dashboard in the editor', () => {
  const editor = useEditor({ withChat: false });
  const service = useChatService();

  it('follows a run live, leads to its card, posts to a webhook, and comes back after a reload', async () => {
    const project = editor.project();
    const window = await editor.open(project);
    const page = () => window.webview();
    await window.palette('RStack: Open Dashboard');
    await page().getByText('No run yet').waitFor();

    await window.palette('RStack: Set the Slack, Discord or Teams Webhook');
    await window.type('webhook URL', service.url());
    await window.toast('Slack accepted a test message').waitFor();

    await project.planned();
    await page()
      .getByRole('region', { name: 'Next action' })
      .getByRole('button', { name: 'Review', exact: true })
      .click();
    await window.card('Approve the plan').getByRole('button', { name: 'Approve' }).click();
    await eventually('the approval', async () => (await project.status()).next.kind === 'build');

    // This process was never told the URL.
    await project.tool('sdlc_build_next');
    await project.handIn({ ...BROKEN_DISCOUNT, 'test/later.test.js': SKIPPED });
    await eventually('the task report', () =>
      service.posts.some(({ body }) => body.text === 'FAIL: 001-change failed'),
    );

    await window.palette('Notifications: Clear All Notifications');
    await window.palette('RStack: Open Dashboard');
    // A click, because the page takes the focus a moment after it shows, and that would close the palette.
    await page().getByRole('heading', { name: 'Pipeline' }).click();
    await page().getByRole('tab', { name: 'Runs' }).click();
    await page().getByText('1 to 1 of 1').waitFor();
    assert.deepEqual(await window.accessibilityFindings(), []);
    for (const theme of ['contrast', 'light', 'dark']) {
      await window.theme(theme);
      for (const [tab, text] of [
        ['Tasks', "The builder's account"],
        [/^Trace\b/, 'Task validated'],
        ['Overview', 'Pipeline'],
      ]) {
        await page().getByRole('tab', { name: tab }).click();
        await page().getByText(text).first().waitFor();
        assert.deepEqual(await window.accessibilityFindings(), []);
        await window.screenshot(`dashboard-editor-${theme}-${text.split(' ')[0].toLowerCase()}`);
      }
    }

    await window.reload();
    await page().getByText('Retry 001-change.').waitFor();

    await press(page(), 'Install a hook…');
    await press(window.page.locator('.quick-input-widget', { hasText: 'Protect Agents' }), 'OK');
    await page().getByText('Hook installed, not seen running yet').waitFor();
    await page().getByRole('tab', { name: 'Tasks' }).click();
    await press(page().getByRole('listitem').filter({ hasText: 'Skipped tests' }).last(), 'test/later.test.js:2');
    await window.page.getByRole('tab', { name: /^later\.test\.js/, selected: true }).waitFor();
    await window.statusBar('Ln 2, Col 1').waitFor();
  });
});
