import assert from 'node:assert/strict';
import axe from 'axe-core';
import { eventually } from '../../support/scratch.js';

const THEMES = {
  light: { label: 'Light Modern', className: 'vs' },
  dark: { label: 'Dark Modern', className: 'vs-dark' },
  contrast: { label: 'Dark High Contrast', className: 'hc-black' },
};

/** For one step of an `eventually`, which must not wait as long as the whole. */
export const worksSoon = (step) =>
  step({ timeout: 3000 }).then(
    () => true,
    () => false,
  );
export const appearsSoon = (locator) => worksSoon((limit) => locator.waitFor(limit));

export const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

/** One editor window, in the terms of a person who uses it. */
export class Workbench {
  constructor(page) {
    this.page = page;
  }

  toast = (text) => this.page.locator('.notification-toast', { hasText: text });
  dialog = () => this.page.locator('.monaco-dialog-box');
  statusBar = (text) => this.page.locator('.statusbar-item', { hasText: text });
  treeItem = (name) => this.page.locator('.part.sidebar').getByRole('treeitem', { name });
  problem = (name) => this.page.locator('.markers-panel').getByRole('treeitem', { name });
  chatReply = (text) => this.page.locator('.interactive-response', { hasText: text }).last();
  card = (title) => this.webview().getByRole('article', { name: title });
  screenshot = (name) => this.page.screenshot({ path: `.cache/screenshots/${name}.png` });

  webview() {
    const outer = this.page.locator('iframe.webview.ready:visible').last().contentFrame();
    return outer.locator('iframe#active-frame').contentFrame();
  }

  async palette(title) {
    // For a command that it does not know yet, the palette offers to send the same words to Chat.
    const command = { hasText: title, hasNotText: /Ask (in Chat|GitHub Copilot|Copilot)/ };
    const row = this.page.locator('.quick-input-list .monaco-list-row', command).first();
    // The palette lists an extension's commands only once the extension has been scanned.
    await eventually(
      `the command ${title}`,
      async () => {
        await this.page.locator('.part.statusbar').focus();
        await this.page.keyboard.press('F1');
        // The palette closes when something else takes the focus, as Chat does.
        const input = this.page.locator('.quick-input-widget input');
        return (await worksSoon((limit) => input.fill(`>${title}`, limit))) && appearsSoon(row);
      },
      30_000,
    );
    await row.click();
  }

  /** Answers the input box that shows this prompt. */
  async type(prompt, text) {
    await this.page.locator('.quick-input-widget', { hasText: prompt }).locator('input').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Chooses from the list that is open. */
  pick = (text) => this.page.locator('.quick-input-list .monaco-list-row:visible', { hasText: text }).first().click();

  /** Clicks an action that a row of the tree shows under the pointer. */
  async inlineAction(row, title) {
    await this.treeItem(row).hover();
    await this.treeItem(row).getByRole('button', { name: title }).click();
  }

  /** `name` is one of THEMES. The choice is saved, so it also holds for this editor's later windows. */
  async theme(name) {
    const row = this.page.locator('.quick-input-list .monaco-list-row', { hasText: THEMES[name].label }).first();
    // A list that is opened before the themes have been scanned stays empty.
    await eventually(`the theme ${name}`, async () => {
      await this.palette('Preferences: Color Theme');
      await this.page.locator('.quick-input-widget input[placeholder^="Select Color Theme"]').fill(THEMES[name].label);
      return appearsSoon(row);
    });
    await row.click();
    await this.page.locator(`.monaco-workbench.${THEMES[name].className}`).waitFor();
  }

  resize = (width, height = 950) => this.page.setViewportSize({ width, height });

  /** The serious and critical findings of axe-core in the visible webview. */
  async accessibilityFindings() {
    const frame = await (await this.webview().locator('body').elementHandle()).ownerFrame();
    await frame.evaluate(axe.source);
    const { violations } = await frame.evaluate('axe.run()');
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
  }

  /** The visible webview must fit a narrow and a wide window and pass axe-core, in each theme. */
  async checkEveryLook(name) {
    for (const theme of ['dark', 'contrast', 'light']) {
      await this.theme(theme);
      for (const width of [760, 1500]) {
        await this.resize(width, 1100);
        await this.screenshot(`${name}-${theme}-${width}`);
        const root = this.webview().locator('html');
        await eventually('the page to fit', () => root.evaluate((page) => page.scrollWidth <= page.clientWidth));
      }
      assert.deepEqual(await this.accessibilityFindings(), []);
    }
  }

  async reload() {
    const loaded = this.page.waitForEvent('load');
    await this.palette('Developer: Reload Window');
    await loaded;
  }

  /** Presses Tab until the control has the keyboard. */
  async tabTo(control) {
    for (let presses = 0; !(await control.evaluate((element) => element.matches(':focus'))); presses++) {
      if (presses === 20) throw new Error(`Tab does not reach ${control}.`);
      await this.page.keyboard.press('Tab');
    }
  }

  async openSidePanel() {
    // The badge covers the link, so the click goes to what holds both.
    await this.page.locator('.activitybar .action-item:has(a[aria-label^="RStack"])').click();
  }

  /** Sends a message that begins with `@rstack`. */
  async chat(text) {
    // Toasts cover the chat's input.
    await this.palette('Notifications: Clear All Notifications');
    const input = this.page.locator('.interactive-input-part .monaco-editor').first();
    await input.click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.insertText(`${text} `);
    await input.locator('[class*="ced-"]', { hasText: '@rstack' }).first().waitFor();
    await this.page.keyboard.press('Enter');
  }

  async cancelChat() {
    await this.page.locator('.interactive-input-part [aria-label^="Cancel"]').first().click();
  }
}
