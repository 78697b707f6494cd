// Most of the hook's time is loading. So hook.cjs holds only what a passing call needs: whatever its code imports
// dynamically goes to hook-rest.cjs.
import { relative, resolve } from 'node:path';
import { buildScript } from './build-script.mjs';

export async function buildHook(options) {
  const deferred = new Set();
  await buildScript(options, 'hook', { entryPoints: ['src/cli/hook/main.ts'] }, [
    deferDynamicImports(deferred),
    onlyWhatIsUsed,
  ]);
  const loaders = [...deferred].sort().map((id) => `${JSON.stringify(id)}: () => require(${JSON.stringify(id)})`);
  const rest = { contents: `module.exports = { ${loaders.join(', ')} };`, resolveDir: '.' };
  await buildScript(options, 'hook-rest', { stdin: rest });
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

/** Leaves out each module of which nothing is used, whatever it would do on loading, and swaps in the hook's digest. */
const onlyWhatIsUsed = {
  name: 'only-what-is-used',
  setup(bundler) {
    bundler.onResolve({ filter: /\/digest\.ts$/ }, () => ({ path: resolve('src/cli/hook/digest.ts') }));
    bundler.onResolve({ filter: /./ }, async ({ path, pluginData, kind, resolveDir }) => {
      if (pluginData || kind !== 'import-statement' || path.startsWith('node:')) return undefined;
      return { ...(await bundler.resolve(path, { kind, resolveDir, pluginData: true })), sideEffects: false };
    });
  },
};
