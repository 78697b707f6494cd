// Embeds resources/registry in src/generated/registry.ts, so that every bundle carries it and no YAML is parsed for it
// at run time.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { parseFrontMatter } from '../src/core/registry/front-matter.ts';

const ROOT = 'resources/registry';
const files = readdirSync(ROOT, { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.(md|json)$/.test(path))
  .sort()
  .map((path) => {
    const text = readFileSync(`${ROOT}/${path}`, 'utf8');
    return [path, path.endsWith('.json') ? { header: JSON.parse(text), body: '' } : parseFrontMatter(text)];
  });

writeFileSync(
  'src/generated/registry.ts',
  [
    "import type { Parsed } from '../core/registry/front-matter.ts';",
    `export const BUILT_IN_FILES: Readonly<Record<string, Parsed>> = ${JSON.stringify(Object.fromEntries(files))};`,
  ].join('\n'),
);
