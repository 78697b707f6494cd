// Runs test/editor/host inside code-server's extension host. A browser has no exit code, so the results go to a file.
const { readdirSync, renameSync, writeFileSync } = require('node:fs');
const { homedir } = require('node:os');
const { join } = require('node:path');

exports.run = async () => {
  const { default: Mocha } = await import('mocha');
  const mocha = new Mocha({ timeout: 60_000 });
  const suites = join(__dirname, '..', 'host');
  for (const file of readdirSync(suites)) mocha.addFile(join(suites, file));

  const results = { passed: 0, failures: [] };
  await new Promise((resolve) => {
    mocha
      .run(resolve)
      .on('pass', () => results.passed++)
      .on('fail', (test, error) => results.failures.push(`${test.fullTitle()}: ${error.stack}`));
  });
  const file = join(homedir(), 'host-results.json');
  writeFileSync(`${file}.new`, JSON.stringify(results));
  renameSync(`${file}.new`, file);
};
