import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { answerRequest, findRequest } from '../../src/harness/answer.ts';
import { addDecision } from '../../src/harness/decisions.ts';
import { QUICK_TESTS } from '../attest/support.js';
import { WORKING_DISCOUNT } from '../support/cart.js';
import { bash, requestIn, told, write } from '../support/hook.js';
import { follow, plan, waitsFor } from '../support/lanes.js';
import { TASK } from '../support/project.js';
import { useEditor } from './rig/editor.js';
import { press } from './rig/workbench.js';

const CONFIG = '.rstack/rstack.config.json';
const HANGS = 'setInterval(() => {}, 1000);\n';

describe('the rarer cards', () => {
  const editor = useEditor({ withChat: false });

  it('takes a run past a lost store, a spent budget of calls, a decision and a branch switch', async () => {
    const config = { ...QUICK_TESTS[CONFIG], guardrails: { maxToolCallsPerTask: 1 } };
    const project = await editor.project({ files: { [CONFIG]: config } }).claimed();
    rmSync(project.env.RSTACK_HOME, { recursive: true });
    const window = await editor.open(project);
    const edit = () => told(project, write('src/cart.js'));
    const answer = async (title, label) => {
      await window.card(title).getByRole('button', { name: label, disabled: false }).waitFor();
      await window.screenshot(`card-${label.toLowerCase().replace(/\W+/g, '-')}`);
      await press(window.card(title), label);
      await window.card(title).waitFor({ state: 'detached' });
    };
    await window.statusBar('RStack: 2 requests').click();
    await window.openSidePanel();
    await answer("Keep or restore the project's settings", 'Keep');
    await answer('Set a new diff base', 'Set the new base');
    await window.treeItem(`Next: Finish ${TASK}`).waitFor();

    assert.equal(await edit(), '');
    assert.match(await edit(), /tool-budget/);
    await answer('Extend the tool-call budget', 'Allow 1 more');
    assert.equal(await edit(), '');

    const decision = { question: 'Round half a cent up?', impact: 'scope', required_before_stage: '07-code' };
    await addDecision(project.ports, undefined, decision);
    await press(window.card('Decide: Round'), 'Not now');
    await window.webview().getByText('The card stays until this is settled').waitFor();
    await window.inlineAction(/^Round half a cent up/, 'Waive');
    await window.type('Why can the work go on', 'Prices are whole cents');
    await press(window.dialog(), 'Waive');
    await window.treeItem('waived: Prices are whole cents').waitFor();

    const elsewhere = project.git('commit-tree', '-m', 'Elsewhere', '-p', 'HEAD', 'HEAD^{tree}').trim();
    project.git('switch', '--quiet', '--create', 'discount', elsewhere);
    await answer('on another branch', 'Go on here');
    assert.equal(project.runJson('tasks.json').branch, 'discount');

    project.write(WORKING_DISCOUNT);
    await window.inlineAction(`${TASK} IN_PROGRESS`, 'Try the Checks');
    await window.toast('That was a trial, and cost no attempt').waitFor();
    assert.equal(project.has(project.runPath(`tasks/${TASK}/validation.json`)), false);
    await project.handIn(WORKING_DISCOUNT);

    const rerun_stages = ['07-code'];
    const criteria = [
      { id: 'syntax', kind: 'command', command: 'node --check src/cart.js', rerun_stages },
      { id: 'clear', kind: 'judge', question: 'Is the parameter well named?', rerun_stages },
    ];
    project.write({ [project.runPath('goal.json')]: { criteria } });
    assert.equal((await project.cli(['loop'])).code, 1);
    await answer('Let the goal loop run a command', 'Allow');
    assert.equal((await project.cli(['loop'])).code, 1);
    await answer('Judge whether the goal is met', 'Accept as met');
    assert.equal((await project.cli(['loop'])).code, 0);

    await window.palette('RStack: Open Dashboard');
    const evidence = window.webview().getByRole('region', { name: 'Evidence' });
    await evidence.getByText('What is on disk is what was checked').waitFor();
    project.write({ 'src/cart.js': WORKING_DISCOUNT['src/cart.js'] + HANGS });
    await evidence.getByText('1 file drifted').waitFor();
    await window.screenshot('dashboard-drift');
    await press(evidence, 'Review the evidence');
    await press(window.webview(), 'Check Again');
    await press(window.card('Check drifted work again'), 'Test and Attest');
    await press(window.toast('Running node'), 'Cancel');
    await window.webview().getByText('cancelled, so the edits stay drifted').waitFor();
  });

  it('announces requests until they are answered, and runs a final check that was cut short', async () => {
    const project = await plan(editor.project({ files: QUICK_TESTS }), 'standard');
    await project.approve('plan.md');
    const window = await editor.open(project);
    await window.statusBar('RStack: ready to build').waitFor();
    const push = requestIn(await told(project, bash('git push --force')));
    await window.toast('Run a destructive command').waitFor();
    await project.reject(push);
    await window.statusBar('RStack: ready to build').waitFor();
    // Sooner than it would go by itself.
    await window.toast('Run a destructive command').waitFor({ state: 'detached', timeout: 8000 });

    const removal = requestIn(await told(project, bash('npm publish')));
    await window.toast('Run a destructive command').getByRole('link', { name: 'Hide' }).click();
    await window.toast('Run a destructive command').waitFor({ state: 'detached', timeout: 8000 });
    await window.statusBar('RStack: 1 request').waitFor();
    await project.reject(removal);

    assert.notEqual(await told(project, write('src/other.js')), '');
    const toast = window.toast(/RStack needs you.*Pause the run for other work\?/);
    await toast.waitFor();
    await window.screenshot('toast');
    await toast.getByRole('link', { name: 'Review' }).click();
    await press(window.card('Pause the run for other work?'), 'Pause');
    await window.statusBar('RStack: paused').waitFor();
    assert.equal(await toast.count(), 0);
    await press(window.card('Resume the run'), 'Resume');
    await window.statusBar('RStack: ready to build').waitFor();

    const artifact = 'release-readiness.json';
    await follow(project, waitsFor(artifact));
    const { digest } = await findRequest(project.ports, artifact);
    const cutShort = { signal: AbortSignal.abort() };
    await answerRequest(project.ports, { artifact, digest, approved: true, channel: 'card' }, cutShort);
    assert.equal((await project.status()).next.text, 'Run the tests on the finished work.');
    project.write({ 'src/late.js': 'export const late = true;\n' });
    await window.palette('RStack: Validate My Work');
    const late = window.card('Accept edits that no task made');
    await late.getByText('export const late').waitFor();
    await window.screenshot('card-outside-edits');
    await press(late, 'Accept');
    await window.statusBar('RStack: done').waitFor();
  });
});
