import assert from 'node:assert/strict';
import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pruneSnapshots } from '../../src/harness/work/prune.ts';
import { openPorts } from '../../src/node/ports.ts';
import { WORKING_DISCOUNT } from '../support/cart.js';
import { TestProject } from '../support/project.js';

function age({ ports }, days) {
  const folder = join(ports.locations.vault, 'snapshots.git');
  const then = new Date(Date.now() - days * 24 * 3_600_000);
  for (const path of readdirSync(folder, { recursive: true })) utimesSync(join(folder, path), then, then);
}

describe('old snapshots', () => {
  it('go after 90 days, unless they were taken again or an open run needs them', async () => {
    const project = await new TestProject().claimed();
    const { workTree } = project.ports;
    const snapshotWith = (text) => {
      project.write({ 'src/cart.js': text });
      return workTree.snapshot();
    };
    const { base_tree } = project.runJson('tasks.json').tasks[0];
    const [unused, takenAgain] = [await snapshotWith('unused'), await snapshotWith('taken again')];

    age(project, 80);
    await pruneSnapshots(project.ports);
    assert.ok(workTree.has(unused));

    age(project, 100);
    assert.equal(await workTree.snapshot(), takenAgain);
    await snapshotWith('the latest');
    await pruneSnapshots(project.ports);
    assert.deepEqual([unused, takenAgain, base_tree].map(workTree.has), [false, true, true]);
    const kept = await openPorts(project.root, project.env).workTree.read(takenAgain, ['src/cart.js']);
    assert.equal(String(kept.get('src/cart.js')), 'taken again');
    const { text } = await project.handIn(WORKING_DISCOUNT);
    assert.equal(project.runJson('manifest.json').status, 'DONE', text);

    age(project, 100);
    await project.claimed();
    assert.ok(!workTree.has(base_tree), "a finished run's snapshots go at a later claim");
  });
});
