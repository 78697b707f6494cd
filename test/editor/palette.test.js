import assert from 'node:assert/strict';
import { join } from 'node:path';
import { BROKEN_DISCOUNT, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { bash, told } from '../support/hook.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { useEditor } from './rig/editor.js';
import { press } from './rig/workbench.js';

describe('with no model', () => {
  const editor = useEditor({ withChat: false });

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
      [
        {
          ...BROKEN_DISCOUNT,
          'test/discount.test.js': `${BROKEN_DISCOUNT['test/discount.test.js']}test.skip('later', () => {});\n`,
        },
        'FAIL',
      ],
      [WORKING_DISCOUNT, 'PASS'],
    ]) {
      await window.palette('RStack: Build the Next Task Myself');
      await window.treeItem('001-change IN_PROGRESS').waitFor();
      project.write(files);
      await window.palette('RStack: Validate My Work');
      await window.type('What did you change?', 'Added a percentage discount.');
      await window.toast(`001-change: ${outcome}`).waitFor();
      await window.treeItem(`001-change ${outcome}`).waitFor();
      await window.palette('View: Focus Problems');
      await window
        .problem(/Skipped tests: .* line 8/)
        .first()
        .waitFor({ state: outcome === 'FAIL' ? 'visible' : 'detached' });
      await window.screenshot(`palette-${outcome.toLowerCase()}`);
    }
    await window.statusBar('RStack: done').waitFor();
    await window.treeItem('Attempts 2').click();
    await window.treeItem('Attempt 1 FAIL').click();
    await window.treeItem('Test output').waitFor();
    await window.palette('RStack: Show Log');
    await window.page
      .locator('.part.panel')
      .getByText(/001-change.is.PASS/)
      .waitFor();
    await window.palette('RStack: Get Started');
    const ticked = window.page.locator('.getting-started-step:has(.complete)');
    await ticked.nth(2).waitFor();
    assert.deepEqual(await ticked.locator('.step-title').allInnerTexts(), [
      'Start a run',
      'Approve the plan',
      'Build and check',
    ]);
    await window.screenshot('walkthrough');
    assert.deepEqual(project.runJson('tasks/001-change/builder.json').files_modified, Object.keys(WORKING_DISCOUNT));
  });

  it('lets a person write a document, then pause, resume, close and switch runs', async () => {
    const project = editor.project();
    await project.tool('sdlc_start', { goal: GOAL });
    const window = await editor.open(project);
    await window.openSidePanel();
    await window.palette('RStack: Answer Questions');
    await window.pick('What should stay exactly as it is?');
    await window.type('What should stay', 'The signature of total()');
    await window.treeItem('Next: Write the plan').click();
    await window.type('How will it be done?', PLAN.approach);
    await window.pick('Standard');
    await window.inlineAction('Approve the plan', 'Answer a Request');
    await window.dialog().getByRole('button', { name: 'Approve' }).click();

    await window.inlineAction('002-requirements PENDING', 'Build');
    await window.toast('Fill in requirements.json').waitFor();
    assert.match(project.read(project.runPath('tasks/002-requirements/prompt.md')), /The signature of total/);
    await window.inlineAction('002-requirements IN_PROGRESS', 'Validate');
    await window.toast('requirements.json is not finished').waitFor();
    await window.screenshot('palette-form');
    const functional = [{ id: 'FR-1', description: GOAL, acceptance_criteria: PLAN.acceptance_criteria }];
    project.write({ [project.runPath('artifacts/stages/02-requirements/requirements.json')]: { functional } });
    await window.palette('RStack: Validate My Work');
    await window.type('What did you change?', 'Wrote the one requirement.');
    await window.card('Approve the requirements').getByText('FR-1').waitFor();
    await window.treeItem('002-requirements PASS · attempt 1').waitFor();
    await window.treeItem('Artifacts').click();
    await window.treeItem('Requirements requirements.json').waitFor();
    await window.screenshot('palette-standard');

    await window.palette('RStack: Pause the Run');
    await window.dialog().getByRole('button', { name: 'Pause' }).click();
    await window.statusBar('RStack: paused').waitFor();
    await window.inlineAction(`${GOAL} PAUSED`, 'Resume');
    await window.treeItem(`${GOAL} IN_PROGRESS`).waitFor();
    await window.palette('RStack: Close the Run');
    await window.dialog().getByRole('button', { name: 'Close', exact: true }).click();
    await window.treeItem(`${GOAL} CLOSED`).waitFor();

    await project.tool('sdlc_start', { goal: 'rename total' });
    await window.treeItem('rename total STARTED').waitFor();
    await window.palette('RStack: Switch Run');
    await window.pick(GOAL);
    await window.dialog().getByRole('button', { name: 'Switch' }).click();
    await window.treeItem(`${GOAL} CLOSED`).waitFor();
    await window.page.getByRole('button', { name: 'All Runs Section' }).click();
    await window.treeItem('rename total STARTED').waitFor();
    await window.screenshot('palette-runs');
  });

  it('shows each folder of a workspace, acts on the right one, and cancels its tests', async () => {
    const hanging = { 'package.json': { scripts: { test: 'node -e "setInterval(() => {}, 1000)"' } } };
    const [waiting, building] = [await editor.project().planned(), await editor.project().claimed()];
    const folders = [
      { name: 'shop', path: waiting.root },
      { name: 'billing', path: building.root },
    ];
    const workspace = scratchFolder();
    writeFiles(workspace, { 'both.code-workspace': { folders } });
    const window = await editor.open({ workspace: join(workspace, 'both.code-workspace') });
    await window.statusBar('RStack: 1 request').waitFor();
    await window.openSidePanel();

    building.write({ ...WORKING_DISCOUNT, ...hanging });
    await window.inlineAction('001-change IN_PROGRESS', 'Validate');
    await window.type('What did you change?', 'Added a percentage discount.');
    await window.toast('npm test').getByRole('button', { name: 'Cancel' }).click();
    await window.toast('The attempt is still open').waitFor();
    await window.treeItem('billing current').waitFor();

    await window.treeItem('Approve the plan').click();
    await window.card('Approve the plan in shop').waitFor();
    await told(building, bash('git push --force'));
    await window.card('Run a destructive command in billing').waitFor();
    await window.screenshot('multi-root');
    await press(window.card('Run a destructive command in billing'), 'Deny');
    await window.webview().getByText('1 request for you').waitFor();
    await press(window.card('Approve the plan in shop'), 'Approve');
    await window.treeItem('Next: Build').waitFor();
    assert.deepEqual(
      [waiting, building].map((project) => project.runJson('tasks.json').tasks[0].status),
      ['PENDING', 'IN_PROGRESS'],
    );

    waiting.write({ '.rstack/policy.json': '{\n  "allow_express": tru\n}' });
    await window.palette('View: Focus Problems');
    await window.problem(/not valid JSON.*line 2/).waitFor();
  });

  it('asks for a folder when none is open', async () => {
    const window = await editor.open();
    await window.palette('RStack: Start a Run');
    await window.toast('Open a folder first').waitFor();
  });
});

describe('in an untrusted workspace', () => {
  const editor = useEditor({ trusted: false, withChat: false });

  it('shows the run, and neither approves nor builds', async () => {
    const project = await editor.project().planned();
    const window = await editor.open(project);
    await window.statusBar('RStack: 1 request').click();
    await window.card('Approve the plan').getByRole('button', { name: 'Approve', disabled: true }).waitFor();
    await window.webview().getByText('must be trusted').waitFor();
    await window.openSidePanel();
    await window.treeItem('001-change PENDING').waitFor();
    await window.screenshot('untrusted');
    await window.palette('RStack: Build the Next Task Myself');
    await window.toast('must be trusted').waitFor();
    assert.deepEqual(project.runJson('approvals.json'), []);
  });
});
