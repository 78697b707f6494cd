// The harness as the extension has it: one bundle.
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { scratchFolder } from '../support/scratch.js';

const MODULES = [
  ...['node/ports', 'tools/registry', 'harness/answer', 'harness/status'],
  ...['harness/memory/ledgers', 'harness/memory/recall', 'harness/registry/registry'],
];
const outfile = join(scratchFolder(), 'harness.cjs');
await build({
  stdin: { contents: MODULES.map((name) => `export * from './src/${name}.ts';`).join('\n'), resolveDir: '.' },
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  define: { __dirname: JSON.stringify(resolve('dist')) },
  outfile,
});

export const harness = createRequire(import.meta.url)(outfile);
