import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { renameOver } from '../../src/node/rename.ts';
import { TestProject } from '../support/project.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';

describe('other systems and settings', () => {
  afterEach(() => mock.restoreAll());

  it('waits out a rename that Windows refuses for a moment, and nothing else', () => {
    const folder = scratchFolder();
    const [from, to] = ['new', 'old'].map((name) => join(folder, name));
    writeFiles(folder, { new: 'new', old: 'old' });
    const rename = mock.method(fs, 'renameSync');
    rename.mock.mockImplementationOnce(() => {
      throw Object.assign(new Error('in use'), { code: 'EPERM' });
    });
    renameOver(from, to, true);
    assert.equal(fs.readFileSync(to, 'utf8'), 'new');
    assert.throws(() => renameOver(from, to, true), /ENOENT/);
    assert.equal(rename.mock.callCount(), 3);
  });

  it('sees and takes back a change of letter case, whatever git is told about case', async () => {
    const project = new TestProject();
    fs.appendFileSync(join(project.home, '.gitconfig'), '[core]\nignoreCase = true\n');
    const { workTree } = project.ports;
    const before = await workTree.snapshot();
    fs.renameSync(join(project.root, 'README.md'), join(project.root, 'Readme.md'));
    const after = await workTree.snapshot();
    assert.deepEqual(await workTree.changes(before, after), [
      { path: 'README.md', change: 'deleted' },
      { path: 'Readme.md', change: 'added' },
    ]);
    assert.deepEqual(await workTree.restore(after, before), { conflicts: [] });
    assert.equal(await workTree.snapshot(), before);
  });

  it("searches whatever the user's git configuration says", async () => {
    const project = new TestProject();
    const settings = '[submodule]\nrecurse = true\n[color]\nui = always\n[grep]\ncolumn = true\n';
    fs.appendFileSync(join(project.home, '.gitconfig'), settings);
    assert.match(await project.ports.workTree.search('export function', 'src'), /^src\/cart\.js:\d+:export function/);
  });
});
