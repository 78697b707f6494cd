import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import svelte from 'esbuild-svelte';
import { buildExtension } from './.ci/build-extension.mjs';
import { buildHook } from './.ci/build-hook.mjs';
import { buildScript } from './.ci/build-script.mjs';

const shared = { bundle: true, minify: true, logLevel: 'warning' };
const forNode = {
  ...shared,
  platform: 'node',
  // The extension, and the hooks that it installs, run on the editor's own Node. In VS Code 1.114 that is 22.
  target: 'node22',
  format: 'cjs',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  // jsonc-parser's CommonJS build requires its own files in a way that no bundler can follow.
  mainFields: ['module', 'main'],
  // The lock brings its own file functions. This wrapper would only slow each start, and patch the editor's `fs`.
  alias: { 'graceful-fs': 'fs' },
};

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  buildExtension(forNode),
  buildScript(forNode, 'editor', { entryPoints: ['src/worker/main.ts'] }),
  buildScript(forNode, 'cli', { entryPoints: ['src/cli/main.ts'] }),
  buildHook(forNode),
  build({
    ...shared,
    entryPoints: readdirSync('webview-ui/pages').map((page) => ({ in: `webview-ui/pages/${page}/main.ts`, out: page })),
    outdir: 'dist/webview',
    format: 'iife',
    conditions: ['svelte', 'browser'],
    mainFields: ['svelte', 'browser', 'module', 'main'],
    plugins: [svelte({ compilerOptions: { css: 'external' } })],
  }),
]);

// The launcher's copy and the compiled code are both named after the build.
const digest = createHash('sha256');
for (const bundle of ['editor', 'cli', 'hook', 'hook-rest']) digest.update(readFileSync(`dist/${bundle}.cjs`));
const forLoaders = { ...forNode, define: { BUILD_ID: JSON.stringify(digest.digest('hex').slice(0, 16)) } };
await Promise.all([
  build({ ...forLoaders, entryPoints: { rstack: 'src/cli/bin.ts' }, banner: { js: '#!/usr/bin/env node' } }),
  build({ ...forLoaders, entryPoints: { worker: 'src/worker/entry.ts' } }),
]);
// npm sets this only when it first links the program, so a rebuild or an install from git would lose it.
chmodSync('dist/rstack.cjs', 0o755);
