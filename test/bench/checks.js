// Times a claim and a validation as whole processes on a 20,000-file repository, less the time of the tests themselves.
// Build first, then: node --import tsx test/bench/checks.js
import { contract, WORKING_DISCOUNT } from '../support/cart.js';
import { TestProject } from '../support/project.js';
import { removeScratchFolders } from '../support/scratch.js';

const ROUNDS = 5;
const FILES = 20_000;

const files = Array.from({ length: FILES }, (_, n) => [
  `lib/${n % 200}/${n}.js`,
  `export const n = ${n};\n`.repeat(20),
]);
const project = new TestProject({ files: Object.fromEntries(files) });
const times = { 'git status': [], claim: [], validation: [] };

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
const call = (name, input) =>
  timed(async () => {
    const { stdout, stderr } = await project.cli(['tool', name, JSON.stringify(input)]);
    if (!/"status": "PASS"|"attempt": 1/.test(stdout)) throw new Error(stdout + stderr);
  });
const testTime = (type) => project.runLines('events.jsonl').findLast((event) => event.type === type).duration_ms;

console.log(`first snapshot: ${Math.round(await timed(() => project.ports.workTree.snapshot()))} ms`);
for (let round = 0; round < ROUNDS; round++) {
  await project.planned();
  await project.approve('plan.md');
  times.claim.push((await call('sdlc_build_next', {})) - testTime('baseline_recorded'));
  const change = { ...WORKING_DISCOUNT, [`src/round${round}.js`]: `export const round = ${round};\n` };
  project.write(change);
  const builder = contract({ files_modified: round ? [`src/round${round}.js`] : Object.keys(change) });
  times.validation.push((await call('sdlc_validate', { builder })) - testTime('execution_recorded'));
  project.git('status', '--porcelain');
  times['git status'].push(await timed(() => project.git('status', '--porcelain')));
}

const median = (samples) => samples.toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)];
for (const [name, samples] of Object.entries(times)) {
  const ratio = (median(samples) / median(times['git status'])).toFixed(1);
  console.log(`${name}: ${Math.round(median(samples))} ms, ${ratio} x git status`);
}
removeScratchFolders();
