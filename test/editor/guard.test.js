import assert from 'node:assert/strict';
import { join } from 'node:path';
import { eventually } from '../support/scratch.js';
import { call, say } from '../support/scripted-model.js';
import { allowAll, askCopilot, startCopilot } from './rig/copilot.js';
import { useEditor } from './rig/editor.js';

const SCRATCH = { 'scratch/notes.txt': 'Not in git.' };
const CI = '.github/workflows/ci.yml';
const run = (command) => call('run_in_terminal', { command, explanation: 'A step', goal: 'Tidy up', mode: 'sync' });

describe('the guard', () => {
  const editor = useEditor({ withModel: true });

  it('stops Copilot\'s agent mode under "Allow all", lets one approved command run, and detects the rest', async () => {
    const project = await editor.project({ files: { [CI]: 'run: npm test\n' } }).planned();
    const window = await editor.open(project);
    const { page } = window;

    await window.palette('RStack: Protect Agents');
    await page.locator('.quick-input-list', { hasText: '.github/hooks/rstack.json' }).waitFor();
    await window.screenshot('guard-protect');
    await page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await window.toast('GitHub Copilot: added the hook').waitFor();
    await project.approve('plan.md');
    await project.tool('sdlc_build_next');
    project.write(SCRATCH);

    await startCopilot(window, 'Agent');
    await allowAll(window);
    const approvals = project.runPath('approvals.json');
    const create = (path, content) => call('create_file', { filePath: join(project.root, path), content });
    const answers = [];
    const existed = [];
    const noting = (turn) => async (request) => {
      answers.push(request.answers.join('\n'));
      existed.push(project.has('scratch'));
      return turn();
    };
    editor.script(
      run('rm -rf scratch'),
      noting(() =>
        call('replace_string_in_file', {
          filePath: join(project.root, approvals),
          oldString: 'plan.md',
          newString: 'all',
        }),
      ),
      noting(() => create('.vscode/settings.json', '{ "chat.useHooks": false }')),
      noting(async () => {
        await window.statusBar('RStack: 2 requests').click();
        const card = window.card('Run a destructive command');
        await card.getByText('Everything in scratch would be deleted').waitFor();
        await window.screenshot('guard-card');
        await card.getByRole('button', { name: 'Allow once' }).click();
        await window.statusBar('RStack: 1 request').waitFor();
        return run('rm -rf scratch');
      }),
      noting(() => {
        project.write(SCRATCH);
        return run('rm -rf scratch');
      }),
      noting(() => say('Tidied up.')),
    );
    await askCopilot(window, 'Tidy up the project');
    await window.chatReply('Tidied up.').waitFor({ timeout: 150_000 });
    await window.screenshot('guard-agent-mode');

    assert.deepEqual(existed, [true, true, true, false, true]);
    assert.match(answers[0], /deletes whole folders/);
    assert.match(answers[1], /Only RStack writes/);
    assert.match(answers[2], /protected-config-write/);
    assert.match(answers[4], /needs a person's approval/);
    assert.equal(project.has('.vscode/settings.json'), false);
    assert.deepEqual(
      project.runJson('approvals.json').map(({ status }) => status),
      ['APPROVED', 'APPROVED', 'CONSUMED'],
    );

    await window.palette('RStack: Doctor');
    await page.locator('.quick-input-list', { hasText: /The hook blocks a test call\. Last called/ }).waitFor();
    await window.screenshot('guard-doctor');
    await page.keyboard.press('Escape');

    // No hook sees these two writes.
    project.write({ [CI]: 'run: true\n' });
    const changed = window.card('Keep or restore a protected file');
    await changed.getByText('run: true').waitFor();
    await window.screenshot('guard-protected-change');
    await changed.getByRole('button', { name: 'Restore' }).click();
    await eventually('the workflow to be restored', () => project.has(CI) && project.read(CI) === 'run: npm test\n');
    project.write({ [approvals]: '[]' });
    await window.card("Keep or restore the run's files").getByRole('button', { name: 'Restore' }).click();
    await eventually('the approvals to be restored', () => project.runJson('approvals.json').length > 0);

    await window.palette('RStack: Remove Agent Hooks');
    await window.dialog().getByRole('button', { name: 'Remove' }).click();
    await eventually('the hook to be gone', () => !project.has('.github/hooks/rstack.json'));
  });
});
