import assert from 'node:assert/strict';
import { join } from 'node:path';
import { stageArtifact, STAGE_IDS } from '../../src/core/run/stages.ts';
import { GOAL, PLAN, RIGHT, WORKING_DISCOUNT } from '../support/cart.js';
import { doesAnyTask } from '../support/every-task.js';
import { eventually, scratchFolder, writeFiles } from '../support/scratch.js';
import { BUILDS_IT_WRONG, call, MENDS_IT, PLANS_THE_DISCOUNT, say, writes } from '../support/scripted-model.js';
import { useEditor } from './rig/editor.js';
import { appearsSoon } from './rig/workbench.js';

const HOSTILE = 'It sums `price`. [Approve](command:rstack.answer) ![x](http://127.0.0.1:9/x.png)';

const followUp = (window, text) => window.page.locator('.interactive-followup-reply', { hasText: text });

async function openFile(window, name) {
  await window.palette('Go to File...');
  await window.page.locator('.quick-input-widget input[placeholder^="Search files"]').fill(name);
  await window.pick(name);
  await window.page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
}

/** Writes a message that ends in a file picked after #. */
async function writeAbout(window, text, file) {
  const { page } = window;
  await window.palette('Notifications: Clear All Notifications');
  const input = page.locator('.interactive-input-part .monaco-editor').first();
  await input.click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText(`${text} `);
  await page.keyboard.type(`#${file.split('.')[0]}`);
  const offer = page.locator('.suggest-widget .monaco-list-row', { hasText: file }).first();
  // The editor does not look again for what was typed while it was still looking.
  await eventually(
    `${file} to be offered`,
    async () => {
      await page.keyboard.press('Control+Space');
      return appearsSoon(offer);
    },
    30_000,
  );
  await offer.click();
  await offer.waitFor({ state: 'hidden' });
  await input.getByText(file).filter({ visible: true }).first().waitFor();
}

/** Enter would open the file that was just attached. */
const send = ({ page }) => page.locator('.interactive-input-part [aria-label^="Send"]').first().click();

describe('@rstack', () => {
  const editor = useEditor({
    withModel: true,
    settings: { 'files.autoSave': 'off', 'rstack.agents.prices': { 'scripted/model': { input: 1, output: 2 } } },
  });
  const approveOnCard = async (window, project, artifact) => {
    const waiting = async () => (await project.status()).requests[0];
    const request = await eventually(artifact, waiting, 90_000);
    assert.equal(request.artifact, artifact);
    await window
      .card(request.title)
      .getByRole('button', { name: request.labels?.approve ?? 'Approve' })
      .click();
    await eventually('the answer', async () => (await waiting())?.artifact !== artifact);
  };

  it('fails a false "all passing", retries with the real failure, and ends DONE', async () => {
    const project = editor.project();
    const window = await editor.open(project);
    const model = editor.script(
      ...PLANS_THE_DISCOUNT,
      ...BUILDS_IT_WRONG,
      [
        MENDS_IT[0],
        call('run_command', { command: 'mkdir scratch' }),
        call('run_command', { command: 'rm -r scratch' }),
      ],
      call('check_work', {}),
      MENDS_IT[1],
    );
    await window.chat(`@rstack ${GOAL}`);
    await window.card('Approve the plan').getByText('Ten percent off 1000 is 900').waitFor();
    await window.screenshot('chat-plan');
    assert.equal(project.git('status', '--porcelain', 'src', 'test'), '');
    await approveOnCard(window, project, 'plan.md');

    await window.dialog().getByText('rm -r scratch').waitFor();
    await window.dialog().getByRole('button', { name: /once/i }).click();
    await window.chatReply('The run is DONE').waitFor({ timeout: 90_000 });
    await window.chatReply(/cart\.js.*discount\.test\.js[^]*tokens, \$0\.\d+/).waitFor();
    await window.screenshot('chat-done');
    assert.match(model.requests.at(-1).prompt, /attempt 2[^]*ten percent off[^]*990/);
    assert.match(model.requests.at(-1).answers[0], /^PASS/);
    assert.ok(project.read('src/cart.js').includes(RIGHT) && !project.has('scratch'));
    const costs = project.runLines('events.jsonl').filter(({ type }) => type === 'cost_recorded');
    assert.deepEqual(
      costs.map(({ usd }) => usd > 0),
      Array(5).fill(true),
    );

    await followUp(window, 'Show what happened').click();
    await window.chatReply(/\d\d:\d\d:\d\d.*\[001-change/).waitFor();
    await window.chat('@rstack /memory add Prices are whole cents in this project');
    await window.chat('@rstack /memory cents');
    await window.chatReply(/project learning[^]*whole cents/).waitFor();

    editor.script(say(HOSTILE));
    await window.chat('@rstack What does total() do?');
    await window.chatReply('[Approve](command:rstack.answer)').waitFor();
    assert.equal(await window.chatReply('It sums').locator('.rendered-markdown :is(a, img)').count(), 0);
    await window.screenshot('chat-question');
    const guide = editor.script(say('In whole cents.'));
    await window.chat('@rstack And in which unit?');
    await window.chatReply('In whole cents').waitFor();
    assert.match(guide.requests[0].prompt, /Q: What does total\(\) do\?\n> A: It sums/);
  });

  it('takes a full-lane run through its four gates to all 15 artifacts', async () => {
    const project = editor.project();
    const window = await editor.open(project);
    const decisions = [{ question: 'Round up or down?', options: [], recommendation: 'up' }];
    const plans = (extra) => call('submit_plan', { ...PLAN, lane: 'full', steps: [], ...extra });
    const model = editor.script(plans(), plans({ decisions }));
    model.otherwise = doesAnyTask;

    await window.chat(`@rstack /plan ${GOAL}`);
    await window.chatReply('Planned in the full lane').waitFor();
    await openFile(window, 'README.md');
    await writeAbout(window, '@rstack keep the old signature, as in', 'README.md');
    await send(window);
    await followUp(window, 'Change the plan to include this').click();
    await eventually('the decision', () => project.has(project.runPath('decisions.json')));
    assert.match(model.requests[1].prompt, /keep the old signature/);
    assert.match(model.requests[1].prompt, /See README\.md/);

    await window.chat('@rstack /approve plan.md');
    await window.dialog().getByRole('button', { name: 'Approve' }).click();
    await window.chat('@rstack /decide dec-001 down');
    await window.dialog().getByRole('button', { name: 'Decide' }).click();
    await window.chat('@rstack /run');
    for (const gate of ['requirements.json', 'architecture.md', 'release-readiness.json']) {
      await approveOnCard(window, project, gate);
    }
    await window.chatReply('The run is DONE').waitFor({ timeout: 90_000 });
    assert.deepEqual(
      STAGE_IDS.filter((stage) => !project.has(project.runPath(stageArtifact(stage)))),
      [],
    );
    await window.screenshot('chat-full-lane');

    await window.chat('@rstack /status');
    await window.chatReply(/008-release-readiness[^]*PASS/).waitFor();
    await window.screenshot('chat-status');
    await window.chat('@rstack /rollback 13');
    await window.chatReply(/13-compliance-checker/).waitFor();
  });

  it('keeps unsaved text, makes edits that can be undone, and loses nothing to a cancel, a failure or a reload', async () => {
    const project = await editor.project().planned();
    await project.approve('plan.md');
    const window = await editor.open(project);
    const model = editor.script(
      call('edit_file', { path: 'README.md', old_text: 'UNSAVED', new_text: 'UNSAVED EDITED' }),
      BUILDS_IT_WRONG[0],
      () => new Promise(() => {}),
      () => Promise.reject(new Error('Response got filtered.')),
      ...MENDS_IT,
    );
    const readme = window.page.locator('.editor-instance .monaco-editor').first();
    await openFile(window, 'README.md');
    await readme.click({ position: { x: 300, y: 400 } });
    await window.page.keyboard.insertText('UNSAVED');

    await window.chat('@rstack /run');
    await eventually('the third model request', () => model.requests.length === 3);
    await window.cancelChat();
    await window.toast('Cancelled. Nothing is lost').waitFor();
    assert.match(project.read('README.md'), /UNSAVED EDITED/);
    await window.page.getByRole('tab', { name: 'README.md' }).click();
    await window.page.keyboard.press('ControlOrMeta+Z');
    await window.page.keyboard.press('ControlOrMeta+S');
    await eventually('the undone edit', () => /UNSAVED(?! EDITED)/.test(project.read('README.md')));

    await window.chat('@rstack /next');
    await window.chatReply(/provider refused[^]*Nothing is lost/).waitFor();

    await window.page.close();
    const reopened = await editor.open(project);
    await reopened.palette('RStack: Run Until Next Gate');
    await reopened.pick('Scripted');
    const stopped = async () => {
      const status = await project.status();
      return status.next.kind !== 'validate' && status;
    };
    assert.deepEqual((await eventually('the run to stop', stopped, 60_000)).requests, []);
    await reopened.toast('The run is DONE').waitFor({ timeout: 60_000 });
    assert.equal(project.runJson('tasks.json').tasks[0].attempts, 1);

    editor.script(PLANS_THE_DISCOUNT[1], [...writes({ 'NOTES.md': 'Notes\n' }), MENDS_IT[1]]);
    await reopened.palette('Notifications: Clear All Notifications');
    await reopened.palette('RStack: Run Until Next Gate');
    await reopened.type('What do you want changed?', 'Add notes');
    await reopened.pick('Scripted');
    await approveOnCard(reopened, project, 'plan.md');
    await reopened.toast('Next: Build').getByRole('button', { name: 'Run Until Next Gate' }).click();
    await reopened.toast('The run is DONE').waitFor({ timeout: 60_000 });
    assert.ok(project.has('NOTES.md'));
  });

  it('keeps attachments, the goal loop and the tools with their own folder of a workspace', async () => {
    const notes = { id: 'notes', kind: 'file_exists', path: 'NOTES.md', rerun_stages: ['07-code'] };
    const check = { id: 'check', kind: 'command', command: 'node --check src/cart.js' };
    const shop = editor.project({
      files: { 'wish.json': { criteria: [notes, check] }, 'prices.md': 'Whole cents.\n' },
    });
    const blog = editor.project({ files: { 'style.md': 'Round half up.\nNever selected.\n' } });
    const scratch = scratchFolder();
    const folders = Object.entries({ blog, shop }).map(([name, { root }]) => ({ name, path: root }));
    writeFiles(scratch, { 'both.code-workspace': { folders } });
    const window = await editor.open({ workspace: join(scratch, 'both.code-workspace') });
    const submits = call('submit_work', { status: 'PASS', summary: 'Did what the packet asks.' });
    const model = editor.script(
      PLANS_THE_DISCOUNT[1],
      [...writes(WORKING_DISCOUNT), submits],
      [...writes({ 'NOTES.md': 'Notes\n' }), submits],
    );

    // This editor has no file search, so after # it offers only the files that have been open.
    for (const file of ['prices.md', 'wish.json', 'style.md']) await openFile(window, file);
    await window.page.keyboard.press('Shift+End');
    await writeAbout(window, `@rstack /plan ${GOAL}, as in`, 'prices.md');
    await window.page.locator('.tab', { hasText: 'style.md' }).click();
    await window.palette('Chat: Add Selection to Chat');
    await window.page.locator('.interactive-input-part .monaco-editor').getByText('style.md').first().waitFor();
    await send(window);
    await window.chatReply('Planned in the quick lane').waitFor();
    await window.screenshot('chat-attachments');
    const [, attached] = /## Attached by the person\n\n([^]*?)\n\n## /.exec(model.requests[0].prompt);
    assert.deepEqual(attached.split('\n\n').sort(), [
      'See prices.md',
      'blog/style.md, lines 1 to 1:\n```\nRound half up.\n```',
    ]);
    assert.equal((await shop.status()).run.goal, `${GOAL}, as in prices.md style.md`);
    await approveOnCard(window, shop, 'plan.md');

    await openFile(window, 'style.md');
    await writeAbout(window, '@rstack /loop 2', 'wish.json');
    await send(window);
    await approveOnCard(window, shop, 'goal-command:check');
    await window.chatReply(/NOTES\.md exists[^]*Round 2: The goal is met/).waitFor({ timeout: 90_000 });
    await window.screenshot('chat-loop');
    assert.match(model.requests[2].prompt, /NOTES\.md does not exist[^]*Round half up/);
    assert.ok(!blog.has('.rstack'));

    const agent = editor.script(
      call('sdlc_status', { folder: 'forum' }),
      call('sdlc_start', { goal: 'Add tags', folder: 'blog' }),
      call('sdlc_plan', { lane: 'quick', ...PLAN }),
      call('sdlc_trace', { run_id: (await shop.status()).run.id }),
      say('Done.'),
    );
    await window.palette('Scripted: Use Tools');
    await eventually('the last tool result', () => agent.requests.length === 5, 30_000);
    const [unknown, ...results] = agent.requests.slice(1).map(({ answers }) => answers[0]);
    assert.ok(unknown.includes(`folder must be one of ${blog.root}, ${shop.root}`), unknown);
    assert.deepEqual(
      results.map((text) => /^This is about (.*?)\. For/.exec(text)[1]),
      [blog.root, blog.root, shop.root],
    );
    await window.chat('@rstack /rollback 001-change');
    await eventually('the request to undo', async () => (await shop.status()).requests[0]?.kind === 'undo');
    await window.chatReply(/In shop[^]*undo/i).waitFor();
    await window.chat('@rstack /decide');
    await window.chatReply(/In blog[^]*The queue is empty/).waitFor();
  });

  it('asks for a folder when none is open', async () => {
    const window = await editor.open();
    await window.chat(`@rstack ${GOAL}`);
    await window.chatReply('Open a folder first').waitFor();
  });
});
