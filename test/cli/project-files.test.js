import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { RESOURCE_KINDS } from '../../src/core/formats/resources.ts';
import { TestProject } from '../support/project.js';

describe("a project's files, from the CLI", () => {
  it('are written by init only where they are missing, and need no answer', async () => {
    const policy = '// ours\n{ "enforce_in_express": true }';
    const project = new TestProject({ git: false, files: { '.rstack/policy.json': policy } });
    await project.cli(['init', '--profile', 'lean-mvp']);
    assert.match((await project.cli(['init', '--profile', 'enterprise-webapp'])).stderr, /has the profile lean-mvp/);
    assert.deepEqual(
      [project.read('.rstack/policy.json'), JSON.parse(project.read('.rstack/rstack.config.json')).profile],
      [policy, 'lean-mvp'],
    );
    assert.deepEqual((await project.status()).requests, []);
  });

  it('fail validation with the file and line of each fault', async () => {
    const project = await new TestProject({ git: false }).planned();
    project.write({
      [project.runPath('approvals.json')]: [
        { id: 'a', artifact: 'plan.md', status: 'approved', approver: 'Tester', timestamp: '2027-01-01' },
      ],
      [project.runPath('evidence.jsonl')]: '\n{"task_id":"a"}\n',
    });
    const { code, stdout } = await project.cli(['validate', '--schemas']);
    assert.match(stdout, /approvals\.json:5: 0\.status must be one of[^]*evidence\.jsonl:2: .*'kind'/);
    assert.equal(code, 1);
  });

  it('are exported as the eight kinds of resource, each fitting its published schema', async () => {
    const project = await new TestProject({ git: false }).planned();
    await project.tool('sdlc_decisions', { question: 'Round up?' });
    const resources = JSON.parse((await project.cli(['export'])).stdout);
    assert.deepEqual([...new Set(resources.map(({ kind }) => kind))].sort(), [...RESOURCE_KINDS].sort());

    const schemas = readdirSync('schemas')
      .filter((name) => name.endsWith('.schema.json'))
      .map((name) => JSON.parse(readFileSync(`schemas/${name}`, 'utf8')));
    assert.equal(schemas.length, 13);
    const ajv = new Ajv({ allowUnionTypes: true });
    for (const resource of resources) {
      assert.ok(
        ajv.validate(
          schemas.find(({ properties }) => properties?.kind?.const === resource.kind),
          resource,
        ),
        ajv.errorsText(),
      );
    }
  });
});
