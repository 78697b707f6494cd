import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** A loopback stand-in for Slack, Discord or Teams, for the enclosing `describe`. Each test starts it afresh. */
export function useChatService() {
  const service = { url: (path = '/services/T0/B0/s3cr3t') => `http://127.0.0.1:${server.address().port}${path}` };
  const server = createServer(async (request, response) => {
    service.posts.push({ path: request.url, body: await json(request), at: performance.now() });
    const [status, headers] = (await service.replies.shift()) ?? [200];
    response.writeHead(status, headers).end();
  });
  before(() => once(server.listen(0, '127.0.0.1'), 'listening'));
  // Each reply is `[status, headers]` or a promise of one. After the last, it accepts.
  beforeEach(() => Object.assign(service, { posts: [], replies: [] }));
  after(() => server.close().closeAllConnections());
  return service;
}
