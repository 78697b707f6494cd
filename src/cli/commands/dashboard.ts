import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { errorCode } from '../../node/folder.ts';
import type { NodePorts } from '../../node/ports.ts';
import { print, textOption, UsageError, type Command } from '../command.ts';
import { serveDashboard, type DashboardServer } from '../dashboard/server.ts';

const USUAL_PORT = 3008;

export const dashboard: Command = {
  usage: 'dashboard [--port N] [--json]',
  summary: `Serve the live dashboard, read-only, on this machine's port ${USUAL_PORT}`,
  options: { port: { type: 'string' } },
  async run(invocation) {
    const { ports, options, signal } = invocation;
    // Reading a long ledger makes V8 grow its heap, which a server then holds for hours.
    setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=20');
    const { url, port, close } = await listen(ports, textOption(invocation, 'port'));
    // On one line, so that a script can read it while the server runs.
    if (options.json) print(JSON.stringify({ url, port }));
    else print(`${url}\n\nThe dashboard is live and read-only. The link holds its token. Ctrl+C stops it.`);
    if (!signal.aborted) await once(signal, 'abort');
    close();
    return 0;
  },
};

/** A second project's dashboard takes any free port. A port that was asked for is that port or an error. */
async function listen(ports: NodePorts, asked: string | undefined): Promise<DashboardServer> {
  if (asked !== undefined && !(/^\d{1,5}$/.test(asked) && Number(asked) <= 65_535)) {
    throw new UsageError('--port takes a number from 0 to 65535. With 0, any free port is used.');
  }
  try {
    return await serveDashboard(ports, Number(asked ?? USUAL_PORT));
  } catch (error) {
    if (errorCode(error) !== 'EADDRINUSE') throw error;
    if (asked === undefined) return serveDashboard(ports, 0);
    throw new Error(`Port ${asked} is in use. Choose another, or leave --port out.`, { cause: error });
  }
}
