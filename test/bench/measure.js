import { fork } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../support/project.js';
import { scratchFolder } from '../support/scratch.js';
import { record } from './tables.js';

const FEWEST_UNITS = 5;
const stopwatch = fork('test/bench/stopwatch.cjs', { execArgv: [], env: {} });
export const stopMeasuring = () => stopwatch.disconnect();

const median = (samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1];

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs a process to its end, and throws unless it exits with `status`. */
export async function runProcess(program, args, { status = 0, env = {}, ...options } = {}) {
  stopwatch.send({ program, args, options: { env, ...options } });
  const [ended] = await once(stopwatch, 'message');
  if (ended.status !== status) throw new Error(`${args.join(' ')}: ${ended.status}\n${ended.stdout}${ended.stderr}`);
  return ended;
}

export const runCli = ({ root, env }, args, { nodeArgs = [], ...options } = {}) =>
  runProcess(process.execPath, [...nodeArgs, CLI, ...args], { cwd: root, env, ...options });

export const NODE = { take: async () => (await runProcess(process.execPath, ['-e', '0'])).ms };

const folder = scratchFolder();
const writeDurably = () => {
  writeFileSync(join(folder, 'staged'), Buffer.alloc(4096), { flush: true });
  renameSync(join(folder, 'staged'), join(folder, 'written'));
};
export const WRITE = {
  async take() {
    const samples = [];
    while (samples.length < 5) samples.push(await timed(writeDurably));
    return median(samples);
  },
};

/**
 * Records the ratio of each case's median to the yardstick's. The yardstick is taken before every sample.
 * @param cases By name, a function that resolves to the milliseconds of one sample. Each round runs them in order.
 * @param target That of every case, unless `targets` gives them by name.
 */
export async function compare(yardstick, cases, { rounds = 11, warmUps = 1, target, targets = {} } = {}) {
  const samples = new Map(Object.keys(cases).map((name) => [name, []]));
  const units = [];
  for (let round = -warmUps; round < rounds; round++) {
    for (const [name, take] of Object.entries(cases)) {
      units.push(await yardstick.take());
      const ms = await take();
      if (round >= 0) samples.get(name).push(ms);
    }
  }
  while (units.length < FEWEST_UNITS) units.push(await yardstick.take());
  const unit = median(units);
  for (const [name, times] of samples) {
    record(name, median(times) / unit, targets[name] ?? target);
    console.error(`  ${name}: ${median(times).toFixed(1)} ms, against ${unit.toFixed(2)}`);
  }
}
