import { globSync, readFileSync } from 'node:fs';
import { contract } from '../support/cart.js';
import { TestProject } from '../support/project.js';
import { compare, NODE, runCli } from './measure.js';

/** Renames a word in RStack's own source and tests. The tests take no time, so they hide none of the checks' work. */
export async function changes() {
  const sources = globSync('{src,test}/**/*.{js,ts}', { exclude: ['src/generated/**', 'test/fixtures/**'] })
    .sort()
    .map((path) => [path, readFileSync(path, 'utf8')]);
  const config = { '.rstack/rstack.config.json': { sandbox: { command: 'true' } } };

  const cases = {};
  for (const count of [2, 25, 250]) {
    const project = await new TestProject({ files: { ...config, ...Object.fromEntries(sources) } }).claimed();
    const holders = sources.filter(([, text]) => text.includes('run'));
    const spread = Array.from({ length: count }, (_, index) => holders[Math.floor((index * holders.length) / count)]);
    project.write(Object.fromEntries(spread.map(([path, text]) => [path, text.replaceAll('run', 'job')])));
    const builder = contract({ files_modified: spread.map(([path]) => path) });
    const args = ['tool', 'sdlc_validate', JSON.stringify({ dry_run: true, builder })];
    cases[`A dry run of ${count} changed files, tests included`] = async () => {
      const { ms, stdout } = await runCli(project, args);
      if (JSON.parse(stdout).details.error) throw new Error(stdout);
      return ms;
    };
  }
  await compare(NODE, cases, { rounds: 5 });
}
