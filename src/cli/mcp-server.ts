import { once } from 'node:events';
import { fromJsonSchema, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { messageOf } from '../core/text.ts';
import { withFolderParameter } from '../core/workspace.ts';
import type { Ports } from '../harness/ports.ts';
import { BRIEFING } from '../core/briefing.ts';
import { TOOLS } from '../tools/registry.ts';
import { titleOf } from '../tools/tool.ts';
import { callerAcross } from './mcp-folders.ts';

/** Each tool checks its own parameters, so that every host gives the same message. */
const CHECKED_BY_THE_TOOL: Parameters<typeof fromJsonSchema>[1] = {
  getValidator: () => (input) => ({ valid: true, data: input as never, errorMessage: undefined }),
};

/** Clients give up on a call that is silent for a minute, and tests can take longer. */
const REPEAT_PROGRESS_MS = 15_000;

/** Serves until the client hangs up or the signal is aborted. */
export async function serveTools(
  projects: readonly [Ports, ...Ports[]],
  caller: string,
  stop: AbortSignal,
): Promise<void> {
  const call = callerAcross(projects);
  const connection = serveStdio(() => {
    const server = new McpServer(
      { name: 'rstack', title: 'RStack', version: projects[0].version },
      { instructions: BRIEFING },
    );
    for (const tool of TOOLS) {
      const schema = projects.length > 1 ? withFolderParameter(tool.name, tool.inputSchema) : tool.inputSchema;
      const declaration = {
        title: titleOf(tool),
        description: tool.description,
        inputSchema: fromJsonSchema<Record<string, unknown>>(schema, CHECKED_BY_THE_TOOL),
        annotations: { readOnlyHint: tool.readOnly ?? false, destructiveHint: false, openWorldHint: false },
      };
      server.registerTool(tool.name, declaration, async (input, request) => {
        const progress = progressOf(request);
        try {
          const context = { caller, signal: request.mcpReq.signal, onProgress: progress?.report };
          const { content, details } = await call(context, tool.name, input);
          // Not structuredContent: some clients then give the model that in place of the text.
          return { content, _meta: { 'rstack/details': details } };
        } catch (error) {
          return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
        } finally {
          progress?.stop();
        }
      });
    }
    return server;
  });
  await Promise.race([once(process.stdin, 'end'), once(stop, 'abort')]);
  await connection.close();
}

/** Sends each activity, and repeats it for as long as it lasts. */
export function progressOf({ mcpReq }: ServerContext) {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let progress = 0;
  let timer: NodeJS.Timeout | undefined;
  const stop = () => clearInterval(timer);
  const send = (message: string) =>
    void mcpReq
      .notify({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } })
      .catch((error: unknown) => process.stderr.write(`rstack: ${messageOf(error)}\n`));
  const report = (message: string) => {
    stop();
    send(message);
    timer = setInterval(send, REPEAT_PROGRESS_MS, message);
  };
  return { report, stop };
}
