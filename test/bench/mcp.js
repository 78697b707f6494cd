import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { CLI } from '../support/project.js';
import { compare, NODE, runCli, timed } from './measure.js';

const lineOf = (method, params) => `${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`;
const HELLO = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '1' } };

/** Round trips to a running `rstack mcp`, less the time of the project's own tests. */
export async function mcp(project) {
  const server = spawn(process.execPath, [CLI, 'mcp'], { cwd: project.root, env: project.env });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  async function ask(method, params) {
    server.stdin.write(lineOf(method, params));
    const { result, error } = JSON.parse((await replies.next()).value);
    if (error || result.isError) throw new Error(JSON.stringify(error ?? result));
  }
  const call = (name, input = {}) => timed(() => ask('tools/call', { name, arguments: input }));
  const withoutTests = (name, input, status) => project.withoutTests(() => call(name, input), status);
  const cases = {
    '`rstack mcp`: start, greet and exit': async () =>
      (await runCli(project, ['mcp'], { input: lineOf('initialize', HELLO) })).ms,
    async '`sdlc_build_next`, a round trip'() {
      project.rewind();
      await project.approve('plan.md');
      return withoutTests('sdlc_build_next', {}, 'IN_PROGRESS');
    },
    '`sdlc_validate`, a round trip': () => withoutTests('sdlc_validate', project.build(), 'PASS'),
    '`sdlc_status`, a round trip': () => call('sdlc_status'),
    '`sdlc_trace`, a round trip': () => call('sdlc_trace'),
  };
  try {
    await ask('initialize', HELLO);
    await compare(NODE, cases, { rounds: 5 });
  } finally {
    server.stdin.end();
    await once(server, 'exit');
  }
}
