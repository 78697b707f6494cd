// Copilot's own chat, as against `@rstack`.
import { eventually } from '../../support/scratch.js';
import { worksSoon } from './workbench.js';

const input = ({ page }) => page.locator('.interactive-input-part');
const choice = ({ page }, name) => page.locator('.action-widget').getByText(name, { exact: true });

/** In the Local harness, which lists Copilot's own Plan agent once Copilot has started. */
export function startCopilot(window, agent) {
  return startAndPick(window, agent, choice(window, 'Plan'));
}

/** In the Copilot harness, which has started once it has chosen the model. */
export function startCopilotHarness(window, model, agent) {
  return startAndPick(window, agent, input(window).getByText(model, { exact: true }).first());
}

/** Turns Copilot Chat on, which a new profile has off, and picks one of its agents. */
async function startAndPick(window, agent, signOfStart) {
  const { page } = window;
  await window.palette('Chat: Manage Language Models');
  const manager = page.locator('.models-widget');
  await manager.waitFor({ timeout: 60_000 });
  await eventually('the list of models to close', async () => {
    await page.keyboard.press('Escape');
    return manager.isHidden();
  });
  await window.palette('Notifications: Clear All Notifications');

  // The palette lists only the agents that were loaded when the chat opened, so this uses the picker. That closes
  // whenever the starting chat redraws its input.
  const picker = input(window).getByText('Agent', { exact: true }).first();
  await eventually(
    `the ${agent} agent to be picked`,
    async () => {
      await page.keyboard.press('Escape');
      await picker.click();
      return (await signOfStart.isVisible()) && worksSoon((limit) => choice(window, agent).click(limit));
    },
    90_000,
  );
  await input(window).getByText(agent, { exact: true }).first().waitFor();
}

export async function allowAll(window) {
  await input(window)
    .getByText(/^Default (permissions|approvals)/i)
    .click();
  await choice(window, 'Allow all').click();
  await window.dialog().getByRole('button', { name: 'Enable' }).click();
  await input(window).getByText('Allow all').waitFor();
}

export async function askCopilot(window, text) {
  // Toasts cover the chat's input.
  await window.palette('Notifications: Clear All Notifications');
  await input(window).locator('.monaco-editor').first().click();
  await window.page.keyboard.insertText(text);
  await window.page.keyboard.press('Enter');
}
