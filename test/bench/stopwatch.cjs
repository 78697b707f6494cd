// Starts and times processes for the benchmarks. Forking costs more from a large process, which would flatter every
// ratio, so this one stays small.
const { spawnSync } = require('node:child_process');

process.on('message', ({ program, args, options }) => {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { ...options, encoding: 'utf8' });
  process.send({ ms: performance.now() - start, status, stdout, stderr: error?.message ?? stderr });
});
