import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { serveDashboard } from '../support/dashboard-server.js';
import { bareProject } from '../support/project.js';
import { eventually } from '../support/scratch.js';

describe('rstack dashboard', () => {
  let project, server;
  before(async () => {
    project = bareProject();
    server = await serveDashboard(project);
  });
  after(() => server.stop());

  async function open(path, { token = new URL(server.url).searchParams.get('token'), look, ...options } = {}) {
    const url = new URL(
      `${path}?${new URLSearchParams({ token, ...(look && { look: JSON.stringify(look) }) })}`,
      server.url,
    );
    return (await once(request(url, options).end(), 'response'))[0];
  }

  for (const [what, path, options, status] of [
    ['the page', '/', {}, 200],
    ['a tunnelled port', '/view', { headers: { host: 'localhost:9000' } }, 200],
    ['no token', '/', { token: '' }, 401],
    ['a wrong token', '/changes', { token: 'x'.repeat(32) }, 401],
    ["another site's name", '/view', { headers: { host: 'localhost.example.com' } }, 403],
    ['a write', '/view', { method: 'POST' }, 405],
    ['a file', '/.rstack/policy.json', {}, 404],
    ['a run id that is a path', '/view', { look: { tab: 'overview', runId: '../..' } }, 400],
  ]) {
    it(`answers ${what} with ${status}`, async () => {
      const response = await open(path, options);
      assert.equal(response.statusCode, status, await text(response));
    });
  }

  it('follows a project from before its first run, whoever writes', async () => {
    let heard = '';
    const changes = (await open('/changes')).on('data', (chunk) => (heard += chunk));
    const after = async (change) => {
      await eventually('the stream to open', () => heard);
      heard = '';
      await change();
      await eventually('word of the change', () => heard);
      return JSON.parse(await text(await open('/view')));
    };
    assert.ok(!project.has('.rstack'));
    await after(() => project.tool('sdlc_start', { goal: 'watch me' }));
    const view = await after(() => project.write({ [project.runPath('events.jsonl')]: '{"type":"tool_call"}\n' }));
    assert.deepEqual([view.run.goal, view.run.total.toolCalls], ['watch me', 1]);
    changes.destroy();
  });

  it('says when the port that was asked for is taken', async () => {
    const { code, stderr } = await project.cli(['dashboard', '--port', String(server.port)]);
    assert.equal(code, 1);
    assert.match(stderr, /is in use/);
  });
});
