// Measures from inside the extension host. The benchmark sends it one JSON line for each question.
const { connect } = require('node:net');
const { Session } = require('node:inspector/promises');
const { homedir } = require('node:os');
const { join } = require('node:path');
const { monitorEventLoopDelay } = require('node:perf_hooks');
const { createInterface } = require('node:readline');
const { setTimeout: sleep } = require('node:timers/promises');
const vscode = require('vscode');

const rstack = () => vscode.extensions.all.find(({ packageJSON }) => packageJSON.bin?.rstack);
const delays = monitorEventLoopDelay({ resolution: 1 });

const ANSWERS = {
  isActive: () => rstack().isActive,
  activate: async () => void (await rstack().activate()),

  /** Resolves once the host's other extensions have finished starting. */
  async quiet() {
    for (let busy = 1; busy > 0.05;) {
      const before = performance.eventLoopUtilization();
      await sleep(500);
      busy = performance.eventLoopUtilization(before).utilization;
    }
  },

  watchHolds() {
    delays.reset();
    delays.enable();
    return sleep(5);
  },
  async longestHold() {
    await sleep(5);
    delays.disable();
    return delays.max / 1e6;
  },

  async command(name, argument) {
    const start = performance.now();
    await vscode.commands.executeCommand(name, argument);
    return performance.now() - start;
  },

  /** The milliseconds for which RStack's code is on the stack, out of the next `ms`. */
  async timeInRStack(ms) {
    const session = new Session();
    session.connect();
    await session.post('Profiler.enable');
    await session.post('Profiler.setSamplingInterval', { interval: 100 });
    await session.post('Profiler.start');
    await sleep(ms);
    const { profile } = await session.post('Profiler.stop');
    session.disconnect();
    const ours = new Set();
    for (const { id, callFrame, children = [] } of profile.nodes) {
      if (ours.has(id) || callFrame.url.includes(rstack().extensionPath))
        for (const each of [id, ...children]) ours.add(each);
    }
    return profile.samples.filter((id) => ours.has(id)).length / 10;
  },
};

exports.activate = () => {
  const socket = connect(join(homedir(), 'probe.sock'));
  createInterface({ input: socket }).on('line', async (line) => {
    const [name, ...args] = JSON.parse(line);
    const [outcome] = await Promise.allSettled([(async () => ANSWERS[name](...args))()]);
    socket.write(`${JSON.stringify({ value: outcome.value, error: outcome.reason?.stack })}\n`);
  });
};
