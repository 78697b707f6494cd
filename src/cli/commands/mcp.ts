import { textOption, type Command } from '../command.ts';

export const mcp: Command = {
  usage: 'mcp [--host NAME]',
  summary: 'Serve the sdlc_* tools over MCP on standard input and output. The name is recorded as the builder',
  options: { host: { type: 'string' } },
  async run(invocation) {
    const { ports, signal } = invocation;
    const { serveTools } = await import('../mcp-server.ts');
    await serveTools(ports, textOption(invocation, 'host') ?? (ports.env.RSTACK_HARNESS || 'mcp'), signal);
    return 0;
  },
};
