// Runs test/hosts with the real agent clients. Arguments go to mocha; without any, every file runs.
import { dirname } from 'node:path';
import { ensureAgentClients } from './agent-clients.mjs';
import { CACHE, ensureNode } from './code-server.mjs';
import { runOffline } from './offline.mjs';

// Pi needs a newer Node than RStack does.
const node = ensureNode();
const clients = ensureAgentClients(CACHE, node);
const args = process.argv.length > 2 ? process.argv.slice(2) : ['test/hosts/*.test.js'];
const mocha = [process.execPath, 'node_modules/mocha/bin/mocha.js', '--config', 'test/editor/mocharc.json', ...args];
process.exitCode = runOffline(mocha, { AGENT_CLIENTS: JSON.stringify(clients), AGENT_NODE_FOLDER: dirname(node) });
