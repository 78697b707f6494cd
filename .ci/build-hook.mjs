// Most of the hook's time is loading. So hook.cjs holds only what a passing call needs: whatever its code imports
// dynamically goes to hook-rest.cjs.
import { relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { buildScript } from './build-script.mjs';

export async function buildHook(options) {
  const deferred = new Set();
  await buildScript(options, 'hook', 'src/cli/hook/main.ts', [deferDynamicImports(deferred)]);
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
