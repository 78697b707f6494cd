// Writes the licence of every package whose code is in the bundles to dist/THIRD-PARTY-NOTICES.txt.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import svelte from 'esbuild-svelte';

const survey = {
  bundle: true,
  write: false,
  metafile: true,
  outdir: 'dist',
  logLevel: 'error',
  mainFields: ['module', 'main'],
};
const pages = readdirSync('webview-ui/pages').map((page) => `webview-ui/pages/${page}/main.ts`);
const builds = await Promise.all([
  build({
    ...survey,
    entryPoints: ['src/extension/main.ts', 'src/worker/main.ts', 'src/cli/main.ts'],
    platform: 'node',
    external: ['vscode'],
  }),
  build({ ...survey, entryPoints: pages, conditions: ['svelte'], plugins: [svelte()] }),
]);

const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const notices = [...folders].map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return [
    `${name} ${version} (${license})`,
    ...texts.map((file) => readFileSync(`${folder}/${file}`, 'utf8').trim()),
  ].join('\n\n');
});
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.txt',
  `${['RStack includes these packages.', ...notices.sort()].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`,
);
