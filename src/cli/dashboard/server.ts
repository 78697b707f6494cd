import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dashboardLookFormat } from '#formats';
import { sha256 } from '../../core/digest.ts';
import { describeMismatches } from '../../core/formats/format.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import { messageOf } from '../../core/text.ts';
import { Dashboard } from '../../harness/report/dashboard.ts';
import { dashboardPage } from '../../harness/report/page.ts';
import type { NodePorts } from '../../node/ports.ts';
import { watchChanges } from './changes.ts';

const ADDRESS = '127.0.0.1';
/** Any other name means that someone's DNS points here. The port is free, since a tunnel may change it. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

export interface DashboardServer {
  /** With the token. */
  url: string;
  port: number;
  close: () => void;
}

/** Serves the dashboard, read-only. The token travels in the URL, because a cookie would go to every local port. */
export async function serveDashboard(ports: NodePorts, port: number): Promise<DashboardServer> {
  const token = randomBytes(24).toString('base64url');
  const page = dashboardPage(ports);
  const dashboard = new Dashboard(ports);

  async function respond({ method, url = '', headers }: IncomingMessage, response: ServerResponse) {
    if (!LOOPBACK_HOST.test(headers.host ?? '')) return reply(response, 403, `Open the dashboard at ${ADDRESS}.`);
    const { pathname, searchParams } = new URL(url, `http://${ADDRESS}`);
    if (!sameSecret(searchParams.get('token') ?? '', token)) {
      return reply(response, 401, 'Open the whole link that `rstack dashboard` printed, with its token.');
    }
    if (method !== 'GET') return reply(response.setHeader('allow', 'GET'), 405, 'The dashboard is read-only.');
    if (pathname === '/') return reply(response, 200, page, 'text/html');
    if (pathname === '/changes') return streamChanges(ports, response);
    if (pathname !== '/view') return reply(response, 404, 'There is no such page.');

    const look = parseStrictJson(searchParams.get('look') ?? '{"tab":"overview"}');
    if (!dashboardLookFormat.validate(look)) return reply(response, 400, describeMismatches(dashboardLookFormat));
    return reply(response, 200, JSON.stringify(await dashboard.read(look)), 'application/json');
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error: unknown) => reply(response, 500, messageOf(error)));
  });
  await once(server.listen(port, ADDRESS), 'listening');
  const bound = (server.address() as AddressInfo).port;
  return {
    url: `http://${ADDRESS}:${bound}/?token=${token}`,
    port: bound,
    close: () => server.close().closeAllConnections(),
  };
}

/** Server-sent events with no content: the page asks again for what it is looking at. Nothing is watched without one. */
function streamChanges(ports: NodePorts, response: ServerResponse): ServerResponse {
  const announce = () => response.write('data: changed\n\n');
  response.on('close', watchChanges(ports, announce));
  response.writeHead(200, { ...HEADERS, 'content-type': 'text/event-stream' });
  announce();
  return response;
}

function reply(response: ServerResponse, status: number, body: string, type = 'text/plain'): ServerResponse {
  return response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
}

function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(expected)));
}
