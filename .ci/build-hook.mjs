// Most of the hook's time is loading. So hook.cjs holds only what a passing call needs: whatever its code imports
// dynamically goes to hook-rest.cjs, and Node's heavier modules load on first use.
import { readFileSync, writeFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { build } from 'esbuild';

const HEAVY_BUILTIN = /^node:(child_process|(fs|timers|stream)\/promises)$/;

export async function buildHook(options) {
  const deferred = new Set();
  await build({
    ...options,
    entryPoints: { hook: 'src/cli/hook/main.ts' },
    // bin.ts runs it as a plain script, where `import()` does not work.
    banner: { js: '(function (module, require, __dirname) {' },
    footer: { js: '})' },
    supported: { 'dynamic-import': false },
    plugins: [deferDynamicImports(deferred), loadBuiltinsOnUse],
  });
  // esbuild leaves other characters in patterns. Without them, bin.ts can read the file with no decoding.
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync('dist/hook.cjs', readFileSync('dist/hook.cjs', 'utf8').replace(/[\u0080-\uffff]/g, escape));
  const loaders = [...deferred].sort().map((id) => `${JSON.stringify(id)}: () => require(${JSON.stringify(id)})`);
  await build({
    ...options,
    stdin: { contents: `module.exports = { ${loaders.join(', ')} };`, resolveDir: '.' },
    outdir: undefined,
    outfile: 'dist/hook-rest.cjs',
  });
}

function deferDynamicImports(deferred) {
  return {
    name: 'defer-dynamic-imports',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path, kind, resolveDir, namespace }) => {
        if (namespace === 'deferred') return { path, external: true };
        if (kind !== 'dynamic-import') return undefined;
        const id = path.startsWith('.') ? `./${relative('.', resolve(resolveDir, path)).replaceAll('\\', '/')}` : path;
        deferred.add(id);
        return { path: id, namespace: 'deferred' };
      });
      bundler.onLoad({ filter: /./, namespace: 'deferred' }, ({ path }) => ({
        contents: `module.exports = require('./hook-rest.cjs')[${JSON.stringify(path)}]();`,
      }));
    },
  };
}

const loadBuiltinsOnUse = {
  name: 'load-builtins-on-use',
  setup(bundler) {
    bundler.onResolve({ filter: HEAVY_BUILTIN }, ({ path, namespace }) =>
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
