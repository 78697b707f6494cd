import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { progressOf } from '../../src/cli/mcp-server.ts';

describe('MCP progress', () => {
  afterEach(() => mock.timers.reset());

  it('goes on while an activity lasts, with a count that only grows, and ends with the call', () => {
    mock.timers.enable({ apis: ['setInterval'] });
    const sent = [];
    const notify = async ({ params }) => sent.push(`${params.progress} ${params.message}`);
    const { report, stop } = progressOf({ mcpReq: { _meta: { progressToken: 0 }, notify } });
    report('tests');
    mock.timers.tick(15_000);
    report('baseline');
    stop();
    mock.timers.tick(60_000);
    assert.deepEqual(sent, ['1 tests', '2 tests', '3 baseline']);
  });
});
