import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Each layer, and the layers that it may import. */
const LAYERS = {
  core: [],
  protocol: ['core'],
  harness: ['core', 'protocol'],
  tools: ['core', 'protocol', 'harness'],
  agent: ['core', 'protocol', 'harness', 'tools'],
  node: ['core', 'protocol', 'harness'],
  cli: ['core', 'protocol', 'harness', 'tools', 'agent', 'node'],
  worker: ['core', 'protocol', 'harness', 'tools', 'agent', 'node'],
  extension: ['core', 'protocol', 'harness', 'agent', 'node', 'worker'],
};
const TOUCHES_THE_MACHINE = ['node', 'cli', 'worker', 'extension'];

const zones = [
  ...Object.entries(LAYERS).map(([layer, allowed]) => ({
    target: `src/${layer}`,
    from: 'src',
    except: [layer, 'generated', ...allowed],
  })),
  { target: 'webview-ui', from: 'src', except: ['protocol'] },
];

function importRules(layer, { isSchema }) {
  const patterns = [
    layer !== 'extension' && { regex: '^vscode$', message: 'Only src/extension knows the editor.' },
    layer === 'extension' && {
      regex: '/(ports|use-cases)\\.ts$',
      allowTypeImports: true,
      message: 'Use cases run in the worker: call them through `project.harness`.',
    },
    !TOUCHES_THE_MACHINE.includes(layer) && {
      regex: '^node:(?!(crypto|path|util|buffer)$)',
      message: 'Reach the machine through a port.',
    },
    !isSchema && {
      regex: '\\.schema\\.ts$|^typebox',
      allowTypeImports: true,
      message: 'Schemas are compiled at build time: import the validator from #formats.',
    },
  ];
  return { '@typescript-eslint/no-restricted-imports': ['error', { patterns: patterns.filter(Boolean) }] };
}

export default defineConfig(
  { ignores: ['dist', 'src/generated', '.cache', '.vscode-test', 'test/fixtures'] },
  js.configs.recommended,
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  {
    files: ['src/**/*.ts', 'webview-ui/**/*.{ts,svelte}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] } },
    plugins: { 'import-x': importX },
    settings: { 'import-x/extensions': ['.ts'], 'import-x/resolver-next': [createTypeScriptImportResolver()] },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-import-type-side-effects': 'error',
      // The editor's API takes plain objects where its typings name classes.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
    },
  },
  Object.keys(LAYERS).flatMap((layer) => [
    { files: [`src/${layer}/**/*.ts`], rules: importRules(layer, { isSchema: false }) },
    { files: [`src/${layer}/**/*.schema.ts`], rules: importRules(layer, { isSchema: true }) },
  ]),
  {
    files: ['src/{core,protocol,harness,tools,agent}/**/*.ts'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'fetch'],
      'no-restricted-syntax': [
        'error',
        {
          selector: "NewExpression[callee.name='Date'][arguments.length=0], [object.name='Date'][property.name='now']",
          message: 'Take the time from the clock port.',
        },
      ],
    },
  },
  {
    files: ['webview-ui/**/*.svelte'],
    extends: [svelte.configs.recommended],
    languageOptions: { globals: globals.browser, parserOptions: { parser: ts.parser } },
    // It would read the imported TypeScript with the Svelte parser.
    rules: { 'import-x/no-cycle': 'off' },
  },
);
