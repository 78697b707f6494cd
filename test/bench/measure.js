import { fork } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../support/project.js';
import { scratchFolder } from '../support/scratch.js';

const stopwatch = fork('test/bench/stopwatch.cjs', { execArgv: [], env: {} });
export const stopMeasuring = () => stopwatch.disconnect();

export const median = (samples) => samples.toSorted((a, b) => a - b)[samples.length >> 1];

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

export const NODE = { name: 'node -e 0', take: async () => (await runProcess(process.execPath, ['-e', '0'])).ms };

const folder = scratchFolder();
const writeDurably = () => {
  writeFileSync(join(folder, 'staged'), Buffer.alloc(4096), { flush: true });
  renameSync(join(folder, 'staged'), join(folder, 'written'));
};
export const WRITE = {
  name: '4 KB write, fsync, rename',
  async take() {
    const samples = [];
    while (samples.length < 5) samples.push(await timed(writeDurably));
    return median(samples);
  },
};

/**
 * Prints each case's median, and its ratio to the yardstick's. The yardstick is taken before every sample.
 * @param cases By name, a function that resolves to the milliseconds of one sample. Each round runs them in order.
 */
export async function compare(yardstick, cases, { rounds = 11, warmUps = 1 } = {}) {
  const samples = new Map(Object.keys(cases).map((name) => [name, []]));
  const units = [];
  for (let round = -warmUps; round < rounds; round++) {
    for (const [name, take] of Object.entries(cases)) {
      units.push(await yardstick.take());
      const ms = await take();
      if (round >= 0) samples.get(name).push(ms);
    }
  }
  const unit = median(units);
  for (const [name, times] of samples) {
    const [ratio, ms] = [(median(times) / unit).toFixed(2), median(times).toFixed(1)];
    console.log(`  ${name.padEnd(44)}${ratio.padStart(8)} x ${ms.padStart(8)} ms`);
  }
  console.log(`  (${yardstick.name}: ${unit.toFixed(2)} ms)`);
}
