// Times the hook as a whole process against `node -e 0`, in an empty environment. Build first, then:
// node --import tsx test/bench/hook.js
import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, write } from '../support/hook.js';
import { CLI, TestProject } from '../support/project.js';
import { removeScratchFolders } from '../support/scratch.js';

const ROUNDS = 25;
const PAST_EVENTS = 200_000;

const files = { '.rstack/rstack.config.json': { guardrails: { maxToolCallsPerTask: 1000 } } };
const [fresh, old] = [await new TestProject({ files }).claimed(), await new TestProject({ files }).claimed()];
const pastEvent = JSON.stringify({ ts: new Date().toISOString(), type: 'tool_call', ...bash('npm test') });
appendFileSync(join(old.root, old.runPath('events.jsonl')), `${pastEvent}\n`.repeat(PAST_EVENTS));

const hook = ({ root, home }, call, status = 0) => ({
  args: [CLI, 'guard', '--host', 'generic'],
  options: { input: JSON.stringify({ cwd: root, ...call }), env: { HOME: home } },
  status,
});
const cases = {
  'node -e 0': { args: ['-e', '0'], options: { env: {} }, status: 0 },
  'an edit': hook(fresh, write('src/cart.js')),
  'npm test': hook(fresh, bash('npm test')),
  [`npm test, after ${PAST_EVENTS} events`]: hook(old, bash('npm test')),
  'a blocked command': hook(fresh, bash('git push'), 2),
};

const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, { args, options, status }] of Object.entries(cases)) {
    const start = performance.now();
    const ended = spawnSync(process.execPath, args, options);
    times[name].push(performance.now() - start);
    if (ended.status !== status) throw new Error(`${name} exited with ${ended.status}: ${ended.stderr}`);
  }
}
removeScratchFolders();

const median = (name) => times[name].toSorted((a, b) => a - b)[ROUNDS >> 1];
for (const name of Object.keys(cases)) {
  console.log(`${(median(name) / median('node -e 0')).toFixed(2)}x  ${median(name).toFixed(1)} ms  ${name}`);
}
