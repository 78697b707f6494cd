import { textOption, type Command } from '../command.ts';
import { openProject } from '../open-project.ts';

export const mcp: Command = {
  usage: 'mcp [--host NAME] [--also DIR]...',
  summary:
    'Serve the sdlc_* tools over MCP on standard input and output. The name is recorded as the builder. --also adds a project',
  options: { host: { type: 'string' }, also: { type: 'string', multiple: true } },
  async run(invocation) {
    const { ports, signal } = invocation;
    const others = ((invocation.options.also ?? []) as string[]).map((folder) => openProject(folder));
    const { serveTools } = await import('../mcp-server.ts');
    await serveTools([ports, ...others], textOption(invocation, 'host') ?? (ports.env.RSTACK_HARNESS || 'mcp'), signal);
    return 0;
  },
};
