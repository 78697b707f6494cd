import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const HEAVY_BUILTIN = /^node:(child_process|(fs|timers|stream)\/promises)$/;

/** Builds dist/<name>.cjs as a plain script, which compiled.ts can run from V8's compiled code. */
export async function buildScript(options, name, source, plugins = []) {
  const file = `dist/${name}.cjs`;
  await build({
    ...options,
    ...source,
    outdir: undefined,
    outfile: file,
    banner: { js: '(function (module, require, __dirname) {' },
    footer: { js: '})' },
    // `import()` does not work in a plain script.
    supported: { 'dynamic-import': false },
    plugins: [...plugins, loadBuiltinsOnUse],
  });
  // esbuild leaves other characters in patterns. Without them, compiled.ts can read the file with no decoding.
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escape));
}

const loadBuiltinsOnUse = {
  name: 'load-builtins-on-use',
  setup(bundler) {
    bundler.onResolve({ filter: HEAVY_BUILTIN }, ({ path, namespace }) =>
      namespace === 'on-use' ? { path, external: true } : { path, namespace: 'on-use' },
    );
    // Getters, so that callers get the real functions: `promisify` treats a wrapped `execFile` differently.
    bundler.onLoad({ filter: /./, namespace: 'on-use' }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => name !== 'default');
      const getters = names.map((name) => `get ${name}() { return require('${path}').${name}; }`);
      return { contents: `module.exports = { ${getters.join(', ')} };` };
    });
  },
};
