// npm run bench [-- group... size...]. docs/performance.md has the method.
import { cpus, loadavg } from 'node:os';
import { removeScratchFolders } from '../support/scratch.js';
import { AgedProject, SIZES } from './aged-project.js';
import { cli, lifecycle, memory } from './cli.js';
import { hook } from './hook.js';
import { host, recalling } from './host.js';
import { registry } from './knowledge.js';
import { mcp } from './mcp.js';
import { stopMeasuring } from './measure.js';

const AT_EACH_SIZE = { hook, cli, lifecycle, mcp, host, recall: recalling, memory };
const ONCE = { registry };

const asked = process.argv.slice(2);
function chosen(table, among = table) {
  const named = Object.keys(among).some((name) => asked.includes(name));
  return Object.entries(table).filter(([name]) => !named || asked.includes(name));
}
const heading = (text) => console.log(`\n${text} (load ${loadavg()[0].toFixed(1)})`);

try {
  const groups = { ...AT_EACH_SIZE, ...ONCE };
  const known = Object.keys({ ...groups, ...SIZES });
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no group or size "${unknown}". Choose from: ${known.join(', ')}.`);
  console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);

  const sized = chosen(AT_EACH_SIZE, groups);
  for (const [sizeName, size] of sized.length ? chosen(SIZES) : []) {
    const project = await AgedProject.create(size);
    for (const [name, run] of sized) {
      heading(`${name}, ${sizeName}`);
      project.rewind();
      await run(project);
    }
  }
  for (const [name, run] of chosen(ONCE, groups)) {
    heading(name);
    await run();
  }
} finally {
  stopMeasuring();
  removeScratchFolders();
}
