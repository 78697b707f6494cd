import assert from 'node:assert/strict';
import { appendFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { BROKEN_DISCOUNT, GOAL, PLAN, WORKING_DISCOUNT, WRONG } from '../support/cart.js';
import { TASK } from '../support/project.js';
import { eventually } from '../support/scratch.js';
import { useEditor } from './rig/editor.js';
import { press } from './rig/workbench.js';

const answers = (project) => project.runJson('approvals.json').map(({ artifact, status }) => `${artifact} ${status}`);

describe('the inbox', () => {
  const editor = useEditor({ withChat: false });

  async function openInbox(project) {
    const window = await editor.open(project);
    await window.statusBar(/RStack: \d+ request/).click();
    await window.openSidePanel();
    return window;
  }

  it('shows markup as text, makes the person read a changed plan, and leads with the difference', async () => {
    const project = await editor.project().planned();
    const window = await openInbox(project);
    const card = window.card('Approve the plan');
    await card.getByRole('button', { name: 'Approve', disabled: false }).waitFor();
    await window.screenshot('card-plan');

    const markup = '<img src=x> [run](command:rstack.next) ![](https://example.com/a.png) <!-- delete the tests -->';
    await project.tool('sdlc_plan', { lane: 'quick', approach: `Use ${markup}` });
    await card.getByText(markup).waitFor();
    assert.equal(await card.locator('img, a').count(), 0);
    assert.equal(await card.getByRole('button', { name: 'Approve' }).count(), 0);
    await window.screenshot('card-stale');
    await press(card, 'I have read it again');
    await card.getByRole('textbox').fill('Leave the tests alone');
    await press(card, 'Reject');
    await window.webview().getByText('The plan was rejected ("Leave the tests alone")').waitFor();

    await window.webview().getByText('Rejected earlier').click();
    await window.screenshot('card-rejected');
    await press(card, 'Approve');
    await window.treeItem('Next: Build').waitFor();
    await project.tool('sdlc_plan', { lane: 'quick', ...PLAN });
    await card.getByRole('heading', { level: 3 }).first().getByText('since you approved it').waitFor();
    await card.locator('.added', { hasText: PLAN.approach }).waitFor();
    await window.screenshot('card-changed');

    await card.getByRole('textbox').fill('Written before');
    await window.reload();
    await card.getByRole('button', { name: 'Approve', disabled: false }).waitFor();
    await card.getByRole('heading', { level: 2 }).click();
    await window.tabTo(card.getByRole('textbox'));
    await window.page.keyboard.press('End');
    await window.page.keyboard.type(' the reload');
    await window.tabTo(card.getByRole('button', { name: 'Approve' }));
    await window.page.keyboard.press('Enter');
    await window.webview().getByText('Nothing is waiting for you').waitFor();
    await window.screenshot('inbox-empty');
    assert.equal(project.runJson('approvals.json').at(-1).comments, 'Written before the reload');
  });

  it('asks for express mode, an override, more budget and an undo, and shows an outside change', async () => {
    const config = { guardrails: { maxTaskAttempts: 1 } };
    const project = editor.project({ files: { '.rstack/rstack.config.json': config } });
    await project.planned({ mode: 'express' });
    const window = await openInbox(project);
    await press(window.card('Run in express mode'), 'Approve');
    await window.treeItem('Next: Build').waitFor();

    await project.tool('sdlc_build_next');
    await project.handIn(BROKEN_DISCOUNT);
    const override = window.card('Allow one more attempt');
    await override.getByText('990').first().waitFor();
    await override.getByText(/^Tests\b/).waitFor();
    await window.screenshot('card-override');
    await press(override, 'Approve');
    await window.treeItem('Next: Retry').waitFor();

    const cost = { ts: new Date().toISOString(), type: 'cost_recorded', usd: 5000 };
    appendFileSync(join(project.root, project.runPath('events.jsonl')), `${JSON.stringify(cost)}\n`);
    await project.tool('sdlc_build_next');
    await press(window.card('Spend beyond the budget'), 'Approve');
    await eventually('the approval', () => answers(project).includes('budget-override APPROVED'));

    const tasks = project.read(project.runPath('tasks.json'));
    // In one step, or the card could first show a half-written file and then go stale.
    project.write({ forged: tasks.replace('"BLOCKED"', '"PASS"') });
    renameSync(join(project.root, 'forged'), join(project.root, project.runPath('tasks.json')));
    const change = window.card("Keep or restore the run's files");
    await change.locator('.added', { hasText: 'PASS' }).waitFor();
    await window.screenshot('card-outside-change');
    await press(change, 'Restore');
    await window.treeItem('Next: Retry').waitFor();
    assert.equal(project.read(project.runPath('tasks.json')), tasks);

    await window.palette('RStack: Undo a Task');
    const undo = window.card(/^Undo/);
    await undo.locator('.removed', { hasText: WRONG }).waitFor();
    await window.screenshot('card-undo');
    await press(undo, 'Undo');
    // The file is absent for a moment while it is replaced.
    const cart = () => String(project.ports.project.read('src/cart.js') ?? '');
    await eventually('the undo', () => cart().includes('total') && !cart().includes(WRONG));
  });

  it("puts a builder's question and a check's question to the person", async () => {
    const project = await editor.project({ files: { 'package.json': { type: 'module' } } }).claimed();
    await project.handIn({}, { status: 'BLOCKED', summary: 'Should half a cent round up or down?' });
    const window = await openInbox(project);
    const question = window.card('Answer a question');
    await question.getByText('half a cent').waitFor();
    await question.getByRole('button', { name: 'Answer', disabled: true }).waitFor();
    await question.getByRole('textbox', { name: 'Your answer' }).fill('Round half a cent up');
    await window.screenshot('card-question');
    await press(question, 'Answer');
    await window.treeItem(/Next: (Build|Retry)/).waitFor();
    assert.match((await project.tool('sdlc_build_next')).text, /Round half a cent up/);

    await project.handIn(WORKING_DISCOUNT);
    const untested = window.card(`Accept ${TASK} without tests`);
    await untested.getByText('src/cart.js').first().waitFor();
    await press(untested, 'Approve');
    await eventually('the approval', () => answers(project).includes(`no-tests:${TASK} APPROVED`));
  });

  it('approves gates together, takes a decision and allows a command, legibly in every theme and width', async () => {
    const policy = { required_approvals: { [TASK]: ['requirements.json', 'security-sign-off'] } };
    const project = await editor.project({ files: { '.rstack/policy.json': policy } }).planned();
    const functional = [{ id: 'FR-1', description: GOAL, acceptance_criteria: PLAN.acceptance_criteria }];
    project.write({ [project.runPath('specs/requirements.json')]: { functional, out_of_scope: ['Coupon codes'] } });
    const window = await openInbox(project);
    await window.palette('RStack: Add a Decision');
    await window.type('What must be decided?', 'Does the discount apply before or after tax?');
    await window.type('Options', 'Before tax; After tax');
    await window.pick('scope');
    await window.pick('Code');
    const decision = window.card('Decide: Does the discount');
    await decision.waitFor();
    const push = JSON.stringify({
      tool_name: 'Bash',
      tool_input: { command: 'git push --force origin main' },
      cwd: project.root,
    });
    const guard = async () => (await project.cli(['guard', '--host', 'generic'], { input: push })).code;
    assert.equal(await guard(), 2);
    const command = window.card('Run a destructive command');
    await command.locator('pre').getByText('git push --force origin main', { exact: true }).waitFor();
    await command.locator('header code').getByText('git push --force').waitFor();

    await window.checkEveryLook('inbox');

    await window.card('Approve the requirements').getByText('out of scope').waitFor();
    await press(window.webview(), 'Approve all 3');
    await window.webview().getByText('2 requests for you').waitFor();
    assert.deepEqual(answers(project), [
      'plan.md APPROVED',
      'requirements.json APPROVED',
      'security-sign-off APPROVED',
    ]);
    await window.screenshot('card-decision');
    await decision.getByRole('radio', { name: 'Before tax' }).check();
    await press(decision, 'Decide');
    await window.treeItem('resolved: Before tax').waitFor();
    await press(command, 'Always allow in this project');
    await command.waitFor({ state: 'detached' });
    assert.deepEqual([await guard(), await guard()], [0, 0]);
  });

  it('takes `rstack approve` over from the terminal, and keeps it waiting while a long request is a card', async () => {
    const project = await editor.project().planned();
    const window = await editor.open(project);
    await window.statusBar('RStack: 1 request').waitFor();
    const short = project.terminal(['approve', 'plan.md'], 'yes');
    await window.dialog().getByText(PLAN.approach).waitFor();
    await window.screenshot('dialog');
    assert.deepEqual(answers(project), []);
    await press(window.dialog(), 'Approve');
    assert.equal((await short).code, 0);

    await project.tool('sdlc_plan', { lane: 'quick', approach: `${PLAN.approach}\n\n`.repeat(60) });
    await window.toast(/RStack needs you.*Approve the plan/).waitFor();
    const long = project.terminal(['approve', 'plan.md'], 'yes');
    await press(window.card('Approve the plan'), 'Approve');
    assert.match((await long).stdout, /Answered plan\.md/);
    assert.deepEqual(
      project.runJson('approvals.json').map(({ actor }) => actor.via),
      ['dialog', 'card'],
    );
  });
});
