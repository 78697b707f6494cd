// Real processes, failing at each of their writes in turn.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { QUICK_TESTS } from '../attest/support.js';
import { BROKEN_DISCOUNT, contract, WORKING_DISCOUNT } from '../support/cart.js';
import { assertSound } from '../support/invariants.js';
import { follow } from '../support/lanes.js';
import { OVERRIDE, TestProject } from '../support/project.js';

const CODE_REPORT = 'artifacts/stages/07-code/code_report.json';
const taskOf = (project) => project.runJson('tasks.json').tasks[0];

async function blocked(project) {
  await project.claimed();
  await project.handIn({});
  await project.tool('sdlc_build_next');
  await project.handIn(BROKEN_DISCOUNT, { status: 'FAIL' });
}

/** Each has the state to start from, the command, and whether the command has taken effect. */
const OPERATIONS = {
  approve: {
    prepare: (project) => project.planned(),
    run: (project, options) => project.terminal(['approve', 'plan.md'], 'yes', options),
    happened: (project) => project.runJson('approvals.json').length === 1,
  },
  'a claim that spends an override and saves checkpoints': {
    async prepare(project) {
      await blocked(project);
      await project.approve(OVERRIDE);
    },
    run: (project, options) => project.cli(['tool', 'sdlc_build_next'], options),
    happened(project) {
      const spent = project.runJson('approvals.json').at(-1).status === 'CONSUMED';
      assert.equal(taskOf(project).attempts, spent ? 3 : 2);
      return spent;
    },
  },
  'a validation that passes and replaces checkpoints': {
    async prepare(project) {
      await project.claimed();
      project.write(WORKING_DISCOUNT);
    },
    run: (project, options) => project.cli(['tool', 'sdlc_validate', JSON.stringify({ builder: contract() })], options),
    happened: (project) => taskOf(project).status === 'PASS',
  },
  'a rollback': {
    async prepare(project) {
      await project.claimed();
      await project.handIn(WORKING_DISCOUNT);
      project.write({ [project.runPath(CODE_REPORT)]: 'spoilt' });
    },
    run: (project, options) => project.cli(['tool', 'sdlc_rollback', '{"stage_id":"07-code"}'], options),
    happened: (project) => project.read(project.runPath(CODE_REPORT)) !== 'spoilt',
  },
};

for (const [fault, label] of Object.entries({ kill: 'kill -9', full: 'a full disk' })) {
  describe(`${label} at each write`, function () {
    this.timeout(900_000);
    for (const [name, { prepare, run, happened }] of Object.entries(OPERATIONS)) {
      it(`of ${name} leaves all of it or none`, async () => {
        const project = new TestProject({ git: false, files: QUICK_TESTS });
        const scratch = dirname(project.root);
        await prepare(project);
        const saved = execFileSync('tar', ['-c', '-C', scratch, '.'], { maxBuffer: 1 << 28 });
        const outcomes = new Set();

        for (let at = 1, faulted = true; faulted; at++) {
          for (const folder of [project.root, project.home]) rmSync(folder, { recursive: true });
          execFileSync('tar', ['-x', '-C', scratch], { input: saved });
          const env = { FAIL_AT: `${fault}:${at}` };
          const { code, stdout, stderr } = await run(project, {
            env,
            nodeArgs: ['--require', resolve('test/support/fail-at.cjs')],
          });
          faulted = `${stdout}${stderr}`.includes('FAULT');

          await assertSound(project);
          outcomes.add(happened(project));
          if (code === 0) assert.ok(happened(project), `what was confirmed at write ${at} was lost: ${stdout}`);
          // Carrying on from every point would take minutes.
          if (at % 5 === 0) await carryOn(project);
        }
        assert.deepEqual([...outcomes], [false, true]);
      });
    }
  });
}

async function carryOn(project) {
  await follow(project);
  assert.equal((await assertSound(project)).run.status, 'DONE');
}

describe('eight processes at once', () => {
  const eight = (act) => Promise.all(Array.from({ length: 8 }, (_, index) => act(index)));

  it("lose no update, though they all meet a dead holder's lock", async () => {
    const project = await new TestProject({ git: false }).planned();
    const add = (question, options) => project.cli(['tool', 'sdlc_decisions', JSON.stringify({ question })], options);
    for (let round = 0; round < 5; round++) {
      await add('Dies holding the lock', {
        env: { FAIL_AT: 'kill:3' },
        nodeArgs: ['--require', resolve('test/support/fail-at.cjs')],
      });
      assert.ok(project.ports.store.vault.size('state.lock'));
      await eight((index) => add(`Question ${round}.${index}`));
    }
    assert.equal(new Set(project.runJson('decisions.json').decisions.map(({ decision_id }) => decision_id)).size, 40);
  });

  it('get one attempt from one override', async () => {
    const project = new TestProject({ git: false, files: QUICK_TESTS });
    await blocked(project);
    await project.approve(OVERRIDE);
    await eight(() => project.cli(['tool', 'sdlc_build_next']));
    await assertSound(project);
    assert.equal(taskOf(project).attempts, 3);
  });
});
