import { text as readAll } from 'node:stream/consumers';
import { parseStrictJson } from '../../core/formats/reading.ts';
import { callTool, TOOLS } from '../../tools/registry.ts';
import { BadParameters, titleOf } from '../../tools/tool.ts';
import { printJson, UsageError, type Command } from '../command.ts';

export const tool: Command = {
  usage: "tool <name> ['<json>' | -] | tool --list | tool --describe",
  summary: 'Call one of the sdlc_* tools. With -, the parameters come from standard input',
  options: { list: { type: 'boolean' }, describe: { type: 'boolean' } },
  async run({ ports, args: [name, json = '{}', ...extra], options, signal }) {
    if (options.list) {
      printJson(TOOLS.map((each) => each.name));
      return 0;
    }
    if (options.describe) {
      printJson(
        TOOLS.map((each) => ({
          name: each.name,
          title: titleOf(each),
          description: each.description,
          inputSchema: each.inputSchema,
        })),
      );
      return 0;
    }
    if (!name || extra.length) throw new UsageError('Give a tool name and its parameters as one quoted JSON object.');
    const input = parseStrictJson(json === '-' ? await readAll(process.stdin) : json);
    if (input === undefined) throw new UsageError('The parameters are not valid JSON.');
    try {
      printJson(await callTool({ ports, caller: ports.env.RSTACK_HARNESS || 'cli', signal }, name, input));
    } catch (error) {
      throw error instanceof BadParameters ? new UsageError(error.message) : error;
    }
    return 0;
  },
};
