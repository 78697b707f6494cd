import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { eventually } from '../support/scratch.js';
import { useEditor } from './rig/editor.js';

describe('the host suite', () => {
  const editor = useEditor({ withRStack: false, args: ['--vscode-option', 'enable-smoke-test-driver'] });

  it('passes inside the extension host', async () => {
    const remote = (path) => `vscode-remote://${editor.address}${resolve(path)}`;
    const payload = [
      ['extensionDevelopmentPath', remote('.')],
      ['extensionTestsPath', remote('test/editor/rig/host-runner.cjs')],
    ];
    await editor.open(editor.project(), { payload: JSON.stringify(payload) });
    const file = join(editor.home, 'host-results.json');
    await eventually('the results', () => existsSync(file), 200_000);
    const { passed, failures } = JSON.parse(readFileSync(file, 'utf8'));
    assert.deepEqual(failures, []);
    assert.ok(passed > 0);
  });
});
