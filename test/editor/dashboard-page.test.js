import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { BROKEN_DISCOUNT } from '../support/cart.js';
import { serveDashboard } from '../support/dashboard-server.js';
import { TestProject } from '../support/project.js';

const MARKUP = '</script><img src=x onerror=alert(1)>';
const LOOKS = {
  light: [{ colorScheme: 'light', contrast: null }, 1200],
  dark: [{ colorScheme: 'dark', contrast: null }, 380],
  contrast: [{ colorScheme: 'dark', contrast: 'more' }, 760],
};

describe('the dashboard in a browser', () => {
  let browser, project, server, page, errors;
  const log = (...events) =>
    appendFileSync(
      join(project.root, project.runPath('events.jsonl')),
      events
        .flat()
        .map((event) => `${JSON.stringify(event)}\n`)
        .join(''),
    );
  const tab = (name) => page.getByRole('tab', { name });
  const row = (text) => page.getByRole('listbox').getByRole('option').filter({ hasText: text });
  const shown = (id) => page.locator(`[role=tabpanel][aria-labelledby=tab-${id}]`).waitFor();

  before(async () => {
    project = await new TestProject().claimed();
    await project.handIn(BROKEN_DISCOUNT, { summary: `All is well. ${MARKUP}` });
    await project.tool('sdlc_build_next');
    server = await serveDashboard(project);
    browser = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      env: project.env,
      args: ['--disable-gpu', '--disable-background-networking'],
    });
  });
  beforeEach(async () => {
    page = await browser.newPage({ locale: 'en-US' });
    errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  });
  afterEach(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  after(() => Promise.all([browser?.close(), server?.stop()]));

  it('has no finding from axe-core and fits the window, on each tab and in each look', async () => {
    await page.goto(server.url);
    await page.evaluate(axe.source);
    for (const [look, [media, width]] of Object.entries(LOOKS)) {
      await page.emulateMedia(media);
      await page.setViewportSize({ width, height: 850 });
      await tab('Overview').click();
      for (const id of ['overview', 'tasks', 'traceability', 'trace', 'runs']) {
        await shown(id);
        await page.screenshot({ path: `.cache/screenshots/dashboard-${id}-${look}.png`, fullPage: true });
        const { violations } = await page.evaluate('axe.run()');
        assert.deepEqual(
          violations.map(({ id: rule, nodes }) => `${look} ${id} ${rule}: ${nodes[0].html}`),
          [],
        );
        assert.equal(await page.evaluate('document.documentElement.scrollWidth > innerWidth'), false, `${look} ${id}`);
        await page.keyboard.press('ArrowRight');
      }
    }
  });

  it("leads by keyboard from a stage to its checks, where an agent's markup is text", async () => {
    await page.goto(server.url);
    await page.getByRole('button', { name: /^Code/ }).press('Enter');
    await page.getByText(MARKUP).first().waitFor();
    assert.equal(await page.locator('img').count(), 0);
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await row('Task validated').waitFor();
    assert.equal(await page.getByLabel('Task', { exact: true }).inputValue(), '001-change');
  });

  it('is the same page from a saved file, which makes no request', async () => {
    const { path } = await project.tool('sdlc_dashboard');
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(join(project.root, path)).href);
    await tab('Tasks').click();
    await page.getByText(MARKUP).first().waitFor();
    await tab(/^Trace\b/).click();
    await page.getByRole('searchbox').fill('approved plan.md');
    await page.getByText('1 found').waitFor();
    assert.equal(requests.length, 1);
  });

  it('follows, scrolls and searches a trace taller than a browser allows', async () => {
    log(Array.from({ length: 400_000 }, (_, n) => ({ type: 'step', says: `number ${n}.` })));
    await page.goto(server.url);
    await tab(/^Trace\b/).click();
    await row('number 399999.').waitFor();
    log({ type: 'step', says: 'the newest' });
    await row('the newest').waitFor();
    assert.ok((await page.getByRole('listbox').getByRole('option').count()) < 80);

    const selected = (text) => page.getByRole('group', { name: 'The selected event' }).getByText(text).waitFor();
    await page.getByRole('listbox').press('Home');
    await selected('run_started');
    log({ type: 'step', says: 'newer still' });
    await page.getByText(/400,0\d\d events/).waitFor();
    await page.keyboard.press('End');
    await selected(/the newest|newer still/);
    await row('newer still').waitFor();

    await page.getByRole('searchbox').fill('number 123456.');
    await page.getByText('1 found').waitFor();
    await row('number 123456.').waitFor();
  });
});
