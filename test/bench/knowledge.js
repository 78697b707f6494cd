// Times recall and the registry: node --import tsx test/bench/knowledge.js, after npm run build.
import { spawnSync } from 'node:child_process';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { signEntry } from '../../src/core/memory/entry.ts';
import { DEFAULT_MEMORY_SETTINGS, keyFor, ledgersOf } from '../../src/harness/memory/ledgers.ts';
import { recall } from '../../src/harness/memory/recall.ts';
import { loadProjectRegistry } from '../../src/harness/registry/registry.ts';
import { CLI, TestProject } from '../support/project.js';
import { removeScratchFolders, writeFiles } from '../support/scratch.js';

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
/** A few words are common and most are rare, as in real text. */
const words = (count) => Array.from({ length: count }, () => `w${Math.floor(5000 ** random())}x`).join(' ');

async function median(runs, action) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[runs >> 1];
}

const report = (name, ms, yardstick) =>
  console.log(`${name.padEnd(52)} ${ms.toFixed(2).padStart(8)} ms  ${(ms / yardstick).toFixed(1)}x`);

function fillMemory({ ports }, count) {
  const { episodes, globalEpisodes } = ledgersOf(ports);
  const key = keyFor(ports, episodes);
  const lines = Array.from({ length: count }, (_, n) => {
    const texts = {
      task: words(12),
      approach: words(40),
      notes: [words(15), words(15)],
      failures: [],
      files_modified: [words(2)],
    };
    const ids = {
      episode_id: `ep_${n}`,
      project_slug: episodes.realm,
      run_id: `run-${n}`,
      task_id: '001-change',
      stage_ids: [],
    };
    const verdict = { outcome: 'PASS', validator_status: 'PASS', quality_score: 0.9, evidence_paths: [] };
    return `${JSON.stringify(signEntry({ ...ids, ...texts, ...verdict, created_at: ports.now() }, key))}\n`;
  });
  for (const { folder, path } of [episodes, globalEpisodes]) writeFiles(folder.root, { [path]: lines.join('') });
}

const scratch = new TestProject({ sample: false, git: false });
const write = await median(101, () => {
  writeFileSync(join(scratch.root, 'staged'), Buffer.alloc(4096), { flush: true });
  renameSync(join(scratch.root, 'staged'), join(scratch.root, 'written'));
});
const run = ({ root, env }, ...args) => {
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, env });
  if (status !== 0) throw new Error(String(stderr));
};
const node = await median(11, () => run(scratch, '-e', '0'));
report('Yardstick in the host: 4 KB write, fsync, rename', write, write);
report('Yardstick for a process: node -e 0', node, node);

for (const count of [200, 10_000]) {
  const project = new TestProject({ sample: false, git: false });
  fillMemory(project, count);
  const find = () => recall(project.ports, { query: words(40), limit: 3, settings: DEFAULT_MEMORY_SETTINGS });
  report(`Recall from ${count} episodes, first ever`, await median(1, find), write);
  report(`Recall from ${count} episodes, warm`, await median(101, find), write);
  report(
    `rstack memory search, ${count} episodes`,
    await median(11, () => run(project, CLI, 'memory', 'search', words(5))),
    node,
  );
}

for (const count of [0, 500]) {
  const paths = Array.from({ length: count }, (_, n) =>
    n % 2 ? `.claude/agents/a${n}.md` : `.github/skills/s${n}/SKILL.md`,
  );
  const files = Object.fromEntries(paths.map((path) => [path, `---\ndescription: ${words(30)}\n---\n${words(600)}`]));
  const project = await new TestProject({ files }).planned();
  await project.approve('plan.md');
  report(
    `Registry with ${count} additions, first ever`,
    await median(1, () => loadProjectRegistry(project.ports)),
    write,
  );
  report(
    `Packet of a claimed task with ${count} additions`,
    await median(41, () => project.tool('sdlc_build_next')),
    write,
  );
}
removeScratchFolders();
