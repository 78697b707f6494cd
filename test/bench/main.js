// npm run bench [-- group... size...]. docs/performance.md has the method.
import { cpus, loadavg } from 'node:os';
import { removeScratchFolders } from '../support/scratch.js';
import { AgedProject, SIZES } from './aged-project.js';
import { changes } from './changes.js';
import { cli, lifecycle, memory } from './cli.js';
import { hook } from './hook.js';
import { host, recalling } from './host.js';
import { registry } from './knowledge.js';
import { mcp } from './mcp.js';
import { stopMeasuring } from './measure.js';
import { begin, printTables } from './tables.js';

const IN_THE_HOST = 'In the host, against a 4 KB write, fsync and rename';
const COMMANDS = 'Commands as whole processes, against `node -e 0`';
/** Each group, with the table that it fills. */
const AT_EACH_SIZE = {
  hook: [hook, 'The guard as a whole process, against `node -e 0`'],
  lifecycle: [lifecycle, COMMANDS],
  cli: [cli, COMMANDS],
  mcp: [mcp, 'MCP, against `node -e 0`'],
  host: [host, IN_THE_HOST],
  recall: [recalling, IN_THE_HOST],
  memory: [memory, 'Peak memory, in MB'],
};
const ONCE = { registry: [registry, IN_THE_HOST], changes: [changes, COMMANDS] };

const asked = process.argv.slice(2);
function chosen(table, among = table) {
  const named = Object.keys(among).some((name) => asked.includes(name));
  return Object.entries(table).filter(([name]) => !named || asked.includes(name));
}

try {
  const groups = { ...AT_EACH_SIZE, ...ONCE };
  const known = Object.keys({ ...groups, ...SIZES });
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new Error(`There is no group or size "${unknown}". Choose from: ${known.join(', ')}.`);
  console.log(
    `Node ${process.version}, ${cpus().length} x ${cpus()[0].model}, load average ${loadavg()[0].toFixed(1)}`,
  );

  const sized = chosen(AT_EACH_SIZE, groups);
  for (const [sizeName, size] of sized.length ? chosen(SIZES) : []) {
    const project = await AgedProject.create(size);
    for (const [, [run, title]] of sized) {
      begin(title, sizeName);
      project.rewind();
      await run(project);
    }
  }
  for (const [, [run, title]] of chosen(ONCE, groups)) {
    begin(title, 'usual');
    await run();
  }
} finally {
  printTables();
  stopMeasuring();
  removeScratchFolders();
}
