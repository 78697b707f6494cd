// Compiles every schema that a src/**/*.schema.ts file exports into src/generated/formats.ts, so that neither ajv nor
// TypeBox loads at run time. A schema named Manifest becomes manifestFormat.
import { globSync, mkdirSync, writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import manifest from '../package.json' with { type: 'json' };
import { compactValidators } from './compact-validators.mjs';

const ajv = new Ajv({ allErrors: true, allowUnionTypes: true, inlineRefs: false, code: { source: true, esm: true } });
const validators = {};
const formats = [];
const files = globSync('**/*.schema.ts', { cwd: 'src' }).map((file) => file.replaceAll('\\', '/'));
for (const file of files.sort()) {
  for (const [name, schema] of Object.entries(await import(`../src/${file}`))) {
    // The others are parts, and functions that make them.
    if (!/^[A-Z]+[a-z]/.test(name)) continue;
    ajv.addSchema(JSON.parse(JSON.stringify(schema)), name);
    validators[`is${name}`] = name;
    formats.push(
      `export const ${name[0].toLowerCase()}${name.slice(1)}Format: Format<Static<typeof import('../${file}').${name}>> =`,
      `  { validate: is${name}, get schema() { return ${JSON.stringify(schema)}; } };`,
    );
  }
}

const helpers = new Set();
const code = compactValidators(standaloneCode(ajv, validators))
  .replace(/require\("ajv\/dist\/runtime\/(\w+)"\)\.default/g, (_, helper) => {
    helpers.add(helper);
    return `/* @__PURE__ */ unwrap(${helper})`;
  })
  // Lets the bundler drop the patterns of validators that a bundle does not use.
  .replaceAll('new RegExp(', '/* @__PURE__ */ new RegExp(');

mkdirSync('src/generated', { recursive: true });
writeFileSync(
  'src/generated/formats.ts',
  [
    '// @ts-nocheck',
    "import type { Static } from 'typebox';",
    "import type { Format } from '../core/formats/format.ts';",
    ...[...helpers].map((helper) => `import ${helper} from 'ajv/dist/runtime/${helper}.js';`),
    'const unwrap = (helper) => helper.default ?? helper;',
    code,
    ...formats,
  ].join('\n'),
);

// Importing package.json would put all of it in every bundle.
writeFileSync('src/generated/version.ts', `export const version = '${manifest.version}';\n`);

await import('./embed-registry.mjs');
