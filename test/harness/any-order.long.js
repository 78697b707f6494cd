import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as fc from 'fast-check';
import { askToChangeRun } from '../../src/harness/run-control.ts';
import { QUICK_TESTS } from '../attest/support.js';
import { PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { assertSound } from '../support/invariants.js';
import { follow } from '../support/lanes.js';
import { TestProject } from '../support/project.js';

async function answerFirst(project, approved) {
  const [request] = (await project.status()).requests;
  if (request) await project.answer(request.artifact, approved, 'As you see fit');
}

const OPERATIONS = {
  plan: (project) => project.tool('sdlc_plan', { lane: 'quick', ...PLAN }),
  approve: (project) => answerFirst(project, true),
  reject: (project) => answerFirst(project, false),
  claim: (project) => project.tool('sdlc_build_next'),
  fail: (project) => project.handIn({}, { status: 'FAIL' }),
  // Work done before a claim is not the task's, so it is written only under one.
  pass: async (project) => project.handIn((await project.status()).next.kind === 'validate' ? WORKING_DISCOUNT : {}),
  ask: (project) => project.tool('sdlc_decisions', { question: 'Which way?' }),
  pause: (project) => askToChangeRun(project.ports, 'pause'),
};
const WEIGHTED = ['approve', 'claim', 'fail'].flatMap((name) => Array(4).fill(name)).concat(Object.keys(OPERATIONS));

/** Stops an operation dead at one of its renames, which is where its changes take effect. */
async function crashing(atRename, operation) {
  const { renameSync } = fs;
  const crash = new Error('crash');
  let count = 0;
  fs.renameSync = (...args) => {
    if (++count >= atRename) throw crash;
    renameSync(...args);
  };
  try {
    await operation();
  } catch (error) {
    if (error !== crash) throw error;
  } finally {
    fs.renameSync = renameSync;
  }
}

describe('any order of operations and crashes', () => {
  it('passes nothing without evidence, overspends no attempt, and always leaves a way to DONE', async () => {
    const step = fc.tuple(
      fc.constantFrom(...WEIGHTED),
      fc.option(fc.integer({ min: 1, max: 8 }), { nil: Infinity, freq: 2 }),
    );
    const property = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 30 }), async (steps) => {
      const project = await new TestProject({ git: false, files: QUICK_TESTS }).planned();
      for (const [name, atRename] of steps) {
        await crashing(atRename, () => OPERATIONS[name](project));
        await assertSound(project);
      }
      await follow(project);
      assert.equal((await assertSound(project)).run.status, 'DONE');
    });
    await fc.assert(property, { seed: 20270102, numRuns: Number(process.env.PROPERTY_RUNS ?? 4), endOnFailure: true });
  });
});
