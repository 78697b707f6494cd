// Runs test/hosts with the real agent clients. Arguments go to mocha; without any, every file runs.
import { ensureAgentClients } from './agent-clients.mjs';
import { CACHE } from './code-server.mjs';
import { runOffline } from './offline.mjs';

const clients = ensureAgentClients(CACHE);
const args = process.argv.length > 2 ? process.argv.slice(2) : ['test/hosts/*.test.js'];
const mocha = [process.execPath, 'node_modules/mocha/bin/mocha.js', '--config', 'test/editor/mocharc.json', ...args];
process.exitCode = runOffline(mocha, { AGENT_CLIENTS: JSON.stringify(clients) });
