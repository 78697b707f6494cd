// Measures from inside the extension host. The benchmark sends it one JSON line for each question.
const { connect } = require('node:net');
const { Session } = require('node:inspector/promises');
const { homedir } = require('node:os');
const { join } = require('node:path');
const { createInterface } = require('node:readline');
const { setTimeout: sleep } = require('node:timers/promises');
const vscode = require('vscode');

const rstack = () => vscode.extensions.all.find(({ packageJSON }) => packageJSON.bin?.rstack);
/** In microseconds, on the profiler's clock. */
const now = () => Number(process.hrtime.bigint() / 1000n);
let watch;
const workers = [];
process.on('worker', (worker) => workers.push(worker));
const timeInWorkers = () =>
  workers.reduce((sum, { performance }) => sum + performance.eventLoopUtilization().active, 0);

const ANSWERS = {
  isActive: () => rstack().isActive,
  activate: async () => void (await rstack().activate()),

  timeOfMark: (name) => performance.timeOrigin + performance.getEntriesByName(name)[0].startTime,

  /** Resolves once the host's other extensions have finished starting. */
  async quiet() {
    for (let busy = 1; busy > 0.05;) {
      const before = performance.eventLoopUtilization();
      await sleep(500);
      busy = performance.eventLoopUtilization(before).utilization;
    }
  },

  /** Notes each turn of the event loop, and has V8's profiler say whose code ran between them. */
  async watch() {
    const session = new Session();
    session.connect();
    await session.post('Profiler.enable');
    await session.post('Profiler.start');
    const turns = [];
    watch = { session, turns, before: timeInWorkers(), timer: setInterval(() => turns.push(now()), 1) };
    await sleep(5);
  },
  async endWatch() {
    await sleep(5);
    const { session, turns, before, timer } = watch;
    clearInterval(timer);
    const { profile } = await session.post('Profiler.stop');
    session.disconnect();
    return {
      profile,
      turns,
      folder: rstack().extensionPath,
      workers: workers.length,
      inWorkers: Math.max(0, timeInWorkers() - before),
    };
  },

  async command(name, argument) {
    const start = performance.now();
    await vscode.commands.executeCommand(name, argument);
    return performance.now() - start;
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
