// Against projects and schemas of rstack-agents 2.2.0. They are not ours to ship: INTEROP_DATA names their folder.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { follow, plan, requestsOf } from '../support/lanes.js';
import { TestProject } from '../support/project.js';

const DATA = process.env.INTEROP_DATA;

function copyOf(name, env) {
  const project = new TestProject({ env });
  cpSync(join(DATA, 'data/reference/runs', name, '.rstack'), join(project.root, '.rstack'), { recursive: true });
  execFileSync('chmod', ['-R', 'u+w', project.root]);
  return project;
}

async function assertConforms(project) {
  const { code, stdout } = await project.spawn(process.execPath, [join(DATA, 'tools/conform.mjs'), project.root], {
    cwd: '.',
  });
  assert.equal(code, 0, stdout);
}

const statuses = ({ run }) => run.tasks.map(({ status }) => status).filter((status) => status !== 'PENDING');

describe('runs that rstack-agents wrote', () => {
  it('shows the finished one as done', async () => {
    const project = copyOf('finished');
    const status = await project.status();
    assert.deepEqual([status.run.status, status.problems, statuses(status)], ['DONE', [], Array(15).fill('PASS')]);
    assert.equal((await project.cli(['validate', '--schemas'])).code, 0);
  });

  it('shows the blocked one, with its signed approvals, and carries it on', async () => {
    const project = copyOf('blocked-midway', {
      RSTACK_USER: 'Dev',
      RSTACK_APPROVAL_SIGNING_KEY: 'example-approval-key',
    });
    assert.deepEqual(statuses(await project.status()), ['PASS', 'PASS', 'PASS', 'BLOCKED']);
    assert.deepEqual(await requestsOf(project), ['guardrail-override:03-documentation', 'decision:DEC-002']);
    assert.ok(!(await follow(project)).includes('plan.md'));
    await assertConforms(project);
  });

  it('shows the express one, with two tasks claimed, and carries it on', async () => {
    const project = copyOf('express-in-progress');
    assert.deepEqual(statuses(await project.status()), ['PASS', 'IN_PROGRESS', 'IN_PROGRESS']);
    await follow(project);
    await assertConforms(project);
  });
});

describe("rstack-agents' schemas", () => {
  for (const lane of ['quick', 'standard', 'full']) {
    it(`accept a finished run of the ${lane} lane`, async () => {
      const project = await plan(new TestProject(), lane);
      await project.cli(['init']);
      await project.tool('sdlc_decisions', { question: 'Round up?' });
      await follow(project);
      await assertConforms(project);

      for (const resource of JSON.parse((await project.cli(['export'])).stdout)) {
        const name = resource.kind.replace(/\B[A-Z]/, '-$&').toLowerCase();
        const schema = JSON.parse(
          readFileSync(join(DATA, `data/reference/schemas/rstack-${name}.schema.json`), 'utf8'),
        );
        const ajv = new Ajv({ strict: false, validateFormats: false });
        assert.ok(ajv.validate(schema, resource), `${resource.kind}: ${ajv.errorsText()}`);
      }
    });
  }
});
