import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rmSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { bareProject, TestProject } from '../support/project.js';
import { writeFiles } from '../support/scratch.js';

describe('the store', () => {
  let project, store;
  beforeEach(() => {
    project = bareProject();
    ({ store } = project.ports);
  });

  it('commits nothing of a transaction that throws', async () => {
    const failing = store.transact((tx) => {
      tx.state.write('a', 'one');
      throw new Error('no');
    });
    await assert.rejects(failing, /no/);
    assert.deepEqual(store.state.list('.'), []);
  });

  it('finishes an interrupted transaction before the next reader looks, appending once', async () => {
    // A file where a folder must go stops the transaction after its first steps.
    project.write({ '.rstack/blocked': '' });
    const interrupted = store.transact((tx) => {
      tx.state.append('log', { n: 1 });
      tx.state.write('blocked/a', 'one');
    });
    await assert.rejects(interrupted);
    rmSync(join(store.state.root, 'blocked'));
    const seen = await store.read(() => [project.read('.rstack/log'), project.read('.rstack/blocked/a')]);
    assert.deepEqual(seen, ['{"n":1}\n', 'one']);
  });

  it('never joins a record to a torn line', async () => {
    project.write({ '.rstack/log': '{"n":' });
    await store.transact((tx) => tx.state.append('log', { n: 2 }));
    assert.equal(project.read('.rstack/log'), '{"n":\n{"n":2}\n');
  });

  it("takes over a dead process's lock", async () => {
    writeFiles(store.vault.root, { 'state.lock': { pid: spawnSync('true').pid, host: hostname(), token: 'dead' } });
    await store.transact((tx) => tx.state.write('a', 'one'));
    assert.deepEqual([project.read('.rstack/a'), store.vault.size('state.lock')], ['one', undefined]);
  });

  function leaveLock(owner, ageSeconds) {
    const [lock, time] = [join(store.vault.root, 'state.lock'), Date.now() / 1000 - ageSeconds];
    writeFiles(store.vault.root, { 'state.lock': { ...owner, token: 'other' } });
    utimesSync(lock, time, time);
    return lock;
  }

  it("leaves a live holder its lock, though the waiter's clock is 15 seconds fast", async () => {
    const lock = leaveLock({ pid: process.ppid, host: hostname() }, 15);
    const waiting = store.transact((tx) => tx.state.write('a', 'one'));
    await sleep(300);
    assert.equal(project.has('.rstack/a'), false);
    rmSync(lock);
    await waiting;
    assert.equal(project.read('.rstack/a'), 'one');
  });

  it("takes over another machine's lock that is dated an hour ahead", async () => {
    leaveLock({ pid: 1, host: 'elsewhere' }, -3600);
    await store.transact((tx) => tx.state.write('a', 'one'));
    assert.equal(project.read('.rstack/a'), 'one');
  });

  it('grants one attempt to eight processes that claim at once', async () => {
    project = await new TestProject().planned();
    await project.approve('plan.md');
    const claims = await Promise.all(Array.from({ length: 8 }, () => project.cli(['tool', 'sdlc_build_next'])));
    assert.deepEqual(
      claims.map(({ stdout }) => JSON.parse(stdout).details.attempt),
      Array(8).fill(1),
    );
    assert.equal(project.events('task_started').length, 1);
  });
});
