// Runs the journeys in a real editor. Arguments go to mocha; without any, every journey runs.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ensureCodeServer } from './code-server.mjs';
import { runOffline } from './offline.mjs';

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const chromium =
  process.env.CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome'].flatMap(onPath).find(existsSync);
if (!chromium) {
  console.error(
    'The editor tests need Chromium. Install it (Debian: apt install chromium), or set CHROMIUM to its path.',
  );
  process.exit(1);
}

const { node, entry } = ensureCodeServer();
const args = process.argv.length > 2 ? process.argv.slice(2) : ['test/editor/*.test.js'];
const mocha = [process.execPath, 'node_modules/mocha/bin/mocha.js', '--config', 'test/editor/mocharc.json', ...args];
process.exitCode = runOffline(mocha, { CHROMIUM: chromium, CODE_SERVER_NODE: node, CODE_SERVER_ENTRY: entry });
