import { once } from 'node:events';
import { fromJsonSchema, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { messageOf } from '../core/text.ts';
import type { Ports } from '../harness/ports.ts';
import { BRIEFING } from '../core/briefing.ts';
import { callTool, TOOLS } from '../tools/registry.ts';
import { titleOf } from '../tools/tool.ts';

/** Each tool checks its own parameters, so that every host gives the same message. */
const CHECKED_BY_THE_TOOL: Parameters<typeof fromJsonSchema>[1] = {
  getValidator: () => (input) => ({ valid: true, data: input as never, errorMessage: undefined }),
};

/** Serves until the client hangs up or the signal is aborted. */
export async function serveTools(ports: Ports, caller: string, stop: AbortSignal): Promise<void> {
  const connection = serveStdio(() => {
    const server = new McpServer(
      { name: 'rstack', title: 'RStack', version: ports.version },
      { instructions: BRIEFING },
    );
    for (const tool of TOOLS) {
      const declaration = {
        title: titleOf(tool),
        description: tool.description,
        inputSchema: fromJsonSchema(tool.inputSchema, CHECKED_BY_THE_TOOL),
        annotations: { readOnlyHint: tool.readOnly ?? false, destructiveHint: false, openWorldHint: false },
      };
      server.registerTool(tool.name, declaration, async (input, request) => {
        try {
          const context = { ports, caller, signal: request.mcpReq.signal, onProgress: progressOf(request) };
          const { content, details } = await callTool(context, tool.name, input);
          // Not structuredContent: some clients then give the model that in place of the text.
          return { content, _meta: { 'rstack/details': details } };
        } catch (error) {
          return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
        }
      });
    }
    return server;
  });
  await Promise.race([once(process.stdin, 'end'), once(stop, 'abort')]);
  await connection.close();
}

function progressOf({ mcpReq }: ServerContext): ((message: string) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return (message) =>
    void mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } })
      .catch((error: unknown) => process.stderr.write(`rstack: ${messageOf(error)}\n`));
}
