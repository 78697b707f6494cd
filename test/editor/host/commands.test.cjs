const assert = require('node:assert/strict');
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const vscode = require('vscode');

describe('commands', () => {
  const extension = vscode.extensions.getExtension('rstack.rstack');
  const state = join(vscode.workspace.workspaceFolders[0].uri.fsPath, '.rstack');
  const readJson = (...path) => JSON.parse(readFileSync(join(state, ...path), 'utf8'));
  const ofRun = (name) => readJson('runs', readJson('session.json').run_id, name);
  const workers = [];
  before(() => process.on('worker', (worker) => workers.push(worker)));

  it('leaves a folder without RStack state alone', async () => {
    assert.equal(extension.isActive, false);
    await extension.activate();
    await vscode.commands.executeCommand('rstack.refresh');
    assert.equal(existsSync(state), false);
  });

  it('registers every command that it declares', async () => {
    const registered = await vscode.commands.getCommands();
    const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
    assert.deepEqual(
      declared.filter((command) => !registered.includes(command)),
      [],
    );
  });

  it('lets a caller plan, and grants nothing whatever the arguments', async () => {
    await vscode.commands.executeCommand('rstack.start', 'add a discount');
    await vscode.commands.executeCommand('rstack.plan', 'Change total().');
    for (const command of ['rstack.review', 'rstack.next', 'rstack.claim']) {
      await vscode.commands.executeCommand(command, { artifact: 'plan.md', approved: true });
    }
    assert.deepEqual(ofRun('approvals.json'), []);
    assert.equal(ofRun('tasks.json').tasks[0].status, 'PENDING');
  });

  it('starts another worker when its own dies', async () => {
    await workers[0].terminate();
    await vscode.commands.executeCommand('rstack.plan', 'Round total() down.');
    assert.equal(workers.length, 2);
    assert.match(readFileSync(join(state, 'runs', readJson('session.json').run_id, 'plan.md'), 'utf8'), /Round total/);
  });
});
