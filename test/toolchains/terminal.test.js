// Node cannot open a pseudo-terminal, so these use Python's.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AT_A_TERMINAL, CLI, TestProject } from '../support/project.js';

const APPROVE = ['approve', 'plan.md'];

describe('a person at a terminal', () => {
  it('is shown the plan, and is recorded as its approver', async () => {
    const project = await new TestProject().planned();
    const { code, stdout } = await project.terminal(APPROVE, 'yes');
    assert.match(stdout, /Ten percent off 1000 is 900[^]*npm test[^]*Approved plan\.md/);
    assert.deepEqual(
      [code, project.runJson('approvals.json')[0].actor],
      [0, { name: 'Tester', email: 'tester@example.com', via: 'terminal' }],
    );
  });

  it("records nothing in an agent's terminal, or without a typed yes", async () => {
    const project = await new TestProject().planned();
    const tries = [
      [await project.terminal(APPROVE, 'yes', { env: { CLAUDECODE: '1' } }), /belongs to an agent/],
      [await project.terminal(APPROVE, 'y'), /Nothing was recorded/],
    ];
    for (const [{ code, stdout }, message] of tries) {
      assert.equal(code, 1);
      assert.match(stdout, message);
    }
    assert.deepEqual(project.runJson('approvals.json'), []);
  });

  it("is shown an agent's escape codes as text", async () => {
    const project = await new TestProject().planned({ goal: 'hide\u001b[8m this' });
    assert.match((await project.terminal(['reject', 'plan.md'], 'yes')).stdout, /hide\\u001b\[8m this/);
  });

  it('is asked on the terminal while a script takes the result as JSON', async () => {
    const project = await new TestProject().claimed();
    const saved = join(project.home, 'result.json');
    const intoFile = ['sh', '-c', `"$@" > '${saved}'`, 'sh', process.execPath, CLI];
    const asked = await project.spawn('python3', ['-c', AT_A_TERMINAL, 'yes', ...intoFile, 'pause', '--json']);
    assert.match(asked.stdout, /Pause the run/);
    const { artifact, answered, next } = JSON.parse(readFileSync(saved, 'utf8'));
    assert.deepEqual([artifact, answered, next.artifact], ['pause-run', true, 'resume-run']);
    assert.equal(JSON.parse((await project.cli(['resume', '--json'])).stdout).next.kind, 'validate');
  });

  it('closes a run', async () => {
    const project = await new TestProject().planned();
    assert.equal((await project.terminal(['close'], 'yes')).code, 0);
    assert.equal((await project.status()).next.kind, 'start');
  });
});
