// Runs the host suite in desktop VS Code. `npm run test:editor` runs the same files in code-server.
import { cpSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from '@vscode/test-cli';

const scratch = mkdtempSync(join(tmpdir(), 'rstack-desktop-'));
cpSync('resources/sample-project', join(scratch, 'cart'), { recursive: true });

export default defineConfig({
  files: 'test/editor/host/*.test.cjs',
  workspaceFolder: join(scratch, 'cart'),
  launchArgs: ['--disable-workspace-trust'],
  env: { RSTACK_HOME: join(scratch, 'private') },
  mocha: { ui: 'bdd', timeout: 30_000 },
});
