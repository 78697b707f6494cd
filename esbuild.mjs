import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';
import svelte from 'esbuild-svelte';

const shared = { bundle: true, minify: true, logLevel: 'warning' };
const forNode = {
  ...shared,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  outdir: 'dist',
  outExtension: { '.js': '.cjs' },
  // jsonc-parser's CommonJS build requires its own files in a way that no bundler can follow.
  mainFields: ['module', 'main'],
};

/** Most of the hook's time is loading. It leaves out the gate's slow path, and loads Node's heavier modules on use. */
const lightHook = {
  name: 'light-hook',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/stop\.ts$/ }, () => ({ path: './stop.cjs', external: true }));
    bundler.onResolve({ filter: /^node:(child_process|(fs|timers|stream)\/promises)$/ }, ({ path, namespace }) =>
      namespace === 'on-use' ? { path, external: true } : { path, namespace: 'on-use' },
    );
    bundler.onLoad({ filter: /./, namespace: 'on-use' }, async ({ path }) => ({
      contents: Object.entries(await import(path))
        .filter(([name, value]) => name !== 'default' && typeof value === 'function')
        .map(([name]) => `export const ${name} = (...args) => require('${path}').${name}(...args);`)
        .join('\n'),
    }));
  },
};

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({ ...forNode, entryPoints: { extension: 'src/extension/main.ts' }, external: ['vscode'] }),
  build({ ...forNode, entryPoints: { cli: 'src/cli/main.ts', stop: 'src/harness/guard/stop.ts' } }),
  // bin.ts runs it as a plain script, where `import()` does not work.
  build({
    ...forNode,
    entryPoints: { hook: 'src/cli/hook/main.ts' },
    supported: { 'dynamic-import': false },
    plugins: [lightHook],
  }),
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

// The launcher's copy and the hook's compiled code are both named after the build.
const digest = createHash('sha256');
for (const bundle of ['cli', 'hook', 'stop']) digest.update(readFileSync(`dist/${bundle}.cjs`));
await build({
  ...forNode,
  entryPoints: { rstack: 'src/cli/bin.ts' },
  banner: { js: '#!/usr/bin/env node' },
  define: { BUILD_ID: JSON.stringify(digest.digest('hex').slice(0, 16)) },
});
