import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { TestProject } from '../support/project.js';
import { eventually } from '../support/scratch.js';

/** Starts a child in a process group of its own, and waits for ever. */
const LINGERS = `
const child = require('node:child_process').spawn('sleep', ['600'], { detached: true });
require('node:fs').writeFileSync('pid', String(child.pid));`;

/** Leaves a child that prints as soon as the command has been seen to exit. */
const PRINTS_LAST = `
const script = 'while kill -0 ' + process.pid + ' 2>/dev/null; do sleep 0.02; done; echo 3 passed; : > printed';
require('node:child_process').spawn('sh', ['-c', script], { detached: true, stdio: 'inherit' }).unref();
require('node:fs').writeFileSync('pid', String(process.pid));`;

const hasEnded = (pid) => /^(Z|$)/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout);

describe('running a command', () => {
  let project;
  const run = (command, options) => project.ports.runCommand({ command, timeoutMs: 50_000, ...options });
  beforeEach(() => {
    project = new TestProject({ git: false, files: { 'lingers.cjs': LINGERS }, env: { RSTACK_SIGNING_KEY: 'secret' } });
  });

  it("gives the exit code and both streams, and keeps RStack's keys to itself", async () => {
    const { exitCode, output } = await run('echo "out$RSTACK_SIGNING_KEY"; echo err >&2; exit 3');
    assert.deepEqual([exitCode, output.split('\n').sort()], [3, ['', 'err', 'out']]);
  });

  it('ends the whole process tree when cancelled', async () => {
    const controller = new AbortController();
    const running = run('node lingers.cjs', { signal: controller.signal });
    const pid = await eventually('the child', () => project.has('pid') && project.read('pid'));
    controller.abort();
    assert.equal((await running).ended, 'cancelled');
    await eventually('the child to end', () => hasEnded(pid));
  });

  it('ends what a finished command left running', async () => {
    const { output } = await run('sleep 600 & echo $!');
    await eventually('the child to end', () => hasEnded(output.trim()));
  });

  it('loses no output when this process stalls just after the exit', async () => {
    project.write({ 'prints-last.cjs': PRINTS_LAST });
    const running = run('exec node prints-last.cjs');
    const pid = await eventually('the command', () => project.has('pid') && project.read('pid'));
    while (spawnSync('kill', ['-0', pid]).status === 0) await new Promise(setImmediate);
    spawnSync('sh', ['-c', 'until [ -f printed ]; do sleep 0.02; done; sleep 0.6'], { cwd: project.root });
    assert.equal((await running).output, '3 passed\n');
  });

  it('stops at the time limit', async () => {
    const { ended, exitCode } = await run('sleep 600', { timeoutMs: 50 });
    assert.deepEqual([ended, exitCode], ['timeout', null]);
  });

  it('stops at the time limit in the built CLI too', async () => {
    project.write({ '.rstack/rstack.config.json': { sandbox: { command: 'sleep 30', timeout_ms: 50 } } });
    await project.approved();
    const { code, stderr } = await project.cli(['tool', 'sdlc_build_next']);
    assert.equal(code, 0, stderr);
    assert.equal(project.events('baseline_recorded')[0].ended, 'timeout');
  });

  it('keeps the two ends of a huge output', async () => {
    const { output, truncated } = await run('echo first; yes | head -c 20000000; echo last');
    assert.ok(truncated && output.length < 300_000);
    assert.match(output, /^first\n[^]*characters left out[^]*last\n$/);
  });
});
