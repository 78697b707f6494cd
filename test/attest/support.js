import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { verifyRun } from '../../src/harness/attest/verify.ts';
import { WORKING_DISCOUNT } from '../support/cart.js';
import { TestProject } from '../support/project.js';

export const CART = 'src/cart.js';
export const BUILDER = '001-change.builder.attestation.json';
export const VALIDATOR = '001-change.validator.attestation.json';
export const RELEASE = 'release-readiness.attestation.json';

/** A real test command that is quicker than the sample's `npm test`. */
export const QUICK_TESTS = { '.rstack/rstack.config.json': { sandbox: { command: 'node --test' } } };

export async function finishedProject(options = {}) {
  const project = await new TestProject({ ...options, files: { ...QUICK_TESTS, ...options.files } }).claimed();
  await project.handIn(WORKING_DISCOUNT);
  return project;
}

export const envelopesOf = (project) => readdirSync(join(project.root, project.runPath('attestations')));

/** Findings as `type source`, or `type path` for one about a file. */
export async function findingsOf(project) {
  const { findings } = await verifyRun(project.ports);
  return findings.map(({ type, source, path }) => `${type} ${path ?? source}`);
}

/** Every way to alter a JSON value in one place: each leaf changed, each member removed, each container added to. */
export function* alterations(value, path = []) {
  const name = path.join('.');
  if (typeof value !== 'object' || value === null) {
    yield [
      `${name} changed`,
      typeof value === 'string' ? `${value[0] === 'a' ? 'b' : 'a'}${value.slice(1)}` : Number(value) + 1,
    ];
    return;
  }
  const isList = Array.isArray(value);
  const rebuilt = (entries) => (isList ? entries.map(([, member]) => member) : Object.fromEntries(entries));
  const entries = Object.entries(value);
  yield [`${name} added to`, rebuilt([...entries, ['extra', 'x']])];
  for (const [key, member] of entries) {
    yield [`${[...path, key].join('.')} removed`, rebuilt(entries.filter(([other]) => other !== key))];
    for (const [what, altered] of alterations(member, [...path, key])) {
      yield [what, rebuilt(entries.map(([other, each]) => [other, other === key ? altered : each]))];
    }
  }
}
