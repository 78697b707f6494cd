import { build } from 'esbuild';

/** Builds dist/extension.cjs, the part that runs on the thread which all extensions share. */
export function buildExtension(options) {
  return build({ ...options, entryPoints: { extension: 'src/extension/main.ts' }, plugins: [importEditorOnce] });
}

/** Otherwise each file that imports the editor's API gets a copy of its several hundred members. */
const importEditorOnce = {
  name: 'import-editor-once',
  setup(bundler) {
    bundler.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === 'once' ? { path, external: true } : { path, namespace: 'once' },
    );
    bundler.onLoad({ filter: /./, namespace: 'once' }, () => ({ contents: "export * from 'vscode';" }));
  },
};
