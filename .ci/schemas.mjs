// Writes schemas/ from the TypeBox source. With --check it only reports a file that is out of date.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as formats from '../src/generated/formats.ts';

const schemaOf = (name) => formats[`${name}Format`].schema;

/** The specification's 13 schemas: the format of the whole, and the raw files that it also defines. */
const SPECIFIED = {
  'builder-contract': ['builderContract'],
  'validator-contract': ['validatorContract'],
  approval: ['approvalLedger'],
  evidence: ['evidenceEntry'],
  'rstack-attestation': ['attestation'],
  'rstack-run': ['runResource', { manifest: 'manifest' }],
  'rstack-task': ['taskResource', { file: 'tasksFile', task: 'task' }],
  'rstack-decision': ['decisionResource', { file: 'decisionsFile', decision: 'decision' }],
  'rstack-gate': ['gateResource', { file: 'policy' }],
  'rstack-profile': ['profileResource', { budget: 'budgetFile' }],
  'rstack-project': ['projectResource', { file: 'config' }],
  'rstack-agent-role': ['agentRoleResource'],
  'rstack-adapter': ['adapterResource'],
};

/** What the editor completes and checks as people type. */
const HAND_EDITED = {
  config: 'config',
  policy: 'policy',
  budget: 'budgetFile',
  validators: 'validatorOverrides',
  goal: 'goal',
};

const files = [
  ...Object.entries(SPECIFIED).map(([name, [whole, parts]]) => {
    const definitions = parts && Object.fromEntries(Object.entries(parts).map(([key, part]) => [key, schemaOf(part)]));
    return [`schemas/${name}.schema.json`, { title: name, ...schemaOf(whole), definitions }];
  }),
  ...Object.entries(HAND_EDITED).map(([name, format]) => [
    `schemas/editor/${name}.json`,
    { allowComments: true, allowTrailingCommas: true, ...schemaOf(format) },
  ]),
];

mkdirSync('schemas/editor', { recursive: true });
for (const [path, schema] of files) {
  const text = `${JSON.stringify({ $schema: 'http://json-schema.org/draft-07/schema#', ...schema }, null, 2)}\n`;
  if (!process.argv.includes('--check')) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`${path} is out of date. Run npm run schemas.`);
    process.exitCode = 1;
  }
}
