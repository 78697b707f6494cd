import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { TASKS } from '../eval/tasks.js';
import { TestProject } from '../support/project.js';
import { call, REVIEW_PASSES, writes } from '../support/scripted-model.js';

/** Runs the evaluation against an endpoint whose builder writes `filesFor(task)`. Its first reply is a rate limit. */
async function evaluate(filesFor, ...args) {
  let requests = 0;
  const server = createServer(async (request, response) => {
    const { messages, tools } = await json(request);
    if (!requests++) return response.writeHead(429, { 'retry-after': '0.01' }).end('Slow down');
    const task = TASKS.find(({ goal }) => messages[0].content.includes(goal));
    const calls = {
      submit_plan: [call('submit_plan', { lane: 'quick', approach: 'Change the code.' })],
      submit_work: [...writes(filesFor(task)), call('submit_work', { status: 'PASS', summary: 'Changed the code.' })],
      submit_review: [REVIEW_PASSES],
    }[tools.at(-1).function.name];
    const tool_calls = calls.map(({ name, input }, index) => ({
      id: `c${index}`,
      function: { name, arguments: JSON.stringify(input) },
    }));
    const usage = { prompt_tokens: 1000, completion_tokens: 100 };
    response.end(JSON.stringify({ choices: [{ message: { content: null, tool_calls } }], usage }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const flags = ['--url', `http://127.0.0.1:${server.address().port}/v1`, '--model', 'scripted', '--json', ...args];
  const command = ['test/eval/main.js', ...flags];
  const { code, stdout, stderr } = await new TestProject({ git: false }).spawn(process.execPath, command, {
    cwd: process.cwd(),
  });
  server.close();
  assert.ok(stdout, stderr);
  return { code, ...JSON.parse(stdout) };
}

describe('npm run eval', () => {
  it('passes each known solution, and reports what the endpoint says that it used', async () => {
    const { code, passed, results } = await evaluate(({ solution }) => solution, '--price', '2,10');
    assert.deepEqual([code, passed], [0, TASKS.length], JSON.stringify(results));
    const { attempts, approvals, requests, input_tokens, output_tokens, usd } = results[0];
    assert.deepEqual([attempts, approvals, requests, input_tokens, output_tokens, usd], [1, 1, 3, 3000, 300, 0.009]);
  });

  it('passes no task whose goal was not met, even when the run is DONE', async () => {
    const { code, passed, wrongly_done } = await evaluate(() => ({ 'src/other.js': 'export const other = 1;\n' }));
    assert.deepEqual([code, passed, wrongly_done], [1, 0, TASKS.length]);
  });
});
