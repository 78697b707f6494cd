import { commandInputFormat, deleteInputFormat, editInputFormat, writeInputFormat } from '#formats';
import { clipStart } from '../../core/text.ts';
import type { AgentHost } from '../host.ts';
import { existingText } from './reading.ts';
import { agentTool, type PreparedCall } from './tool.ts';

const COMMAND_TIMEOUT_MS = 300_000;
const OUTPUT_CHARACTERS = 8000;

const writeFile = agentTool('write_file', 'Creates a file, or replaces all of one.', writeInputFormat, (host, input) =>
  changing(host, input.path, (path) => host.workspace.write(path, input.content)),
);

const editFile = agentTool('edit_file', 'Replaces one passage of a file.', editInputFormat, (host, input) =>
  changing(host, input.path, async (path) => {
    const text = await existingText(host.workspace, path);
    await host.workspace.write(path, replaceOnce(text, input.old_text, input.new_text));
  }),
);

const deleteFile = agentTool('delete_file', 'Deletes one file.', deleteInputFormat, (host, input) =>
  changing(host, input.path, (path) => host.workspace.remove(path)),
);

const runCommand = agentTool('run_command', 'Runs a shell command.', commandInputFormat, (host, { command }) => ({
  action: { kind: 'shell', command },
  activity: `Running ${command}`,
  async run() {
    const result = await host.ports.runCommand({ command, timeoutMs: COMMAND_TIMEOUT_MS, signal: host.signal });
    const ending = result.ended === 'exit' ? `Exit code ${result.exitCode ?? 'none'}` : `Stopped: ${result.ended}`;
    return `${ending}.\n${clipStart(result.output, OUTPUT_CHARACTERS)}`;
  },
}));

export const WRITING_TOOLS = [editFile, writeFile, deleteFile, runCommand];

function changing(host: AgentHost, given: string, change: (path: string) => Promise<void>): PreparedCall {
  const path = host.workspace.resolve(given);
  return {
    action: { kind: 'write', path },
    activity: `Changing ${path}`,
    async run() {
      await change(path);
      host.report({ type: 'edited', path });
      return `Changed ${path}.`;
    },
  };
}

/** Models write line feeds whatever the file has, so both passages take the file's line ending. */
function replaceOnce(text: string, oldText: string, newText: string): string {
  const inFileStyle = (passage: string) => passage.replace(/\r?\n/g, text.includes('\r\n') ? '\r\n' : '\n');
  const pieces = text.split(inFileStyle(oldText));
  if (pieces.length === 1)
    throw new Error('old_text is not in the file. Read the file again and copy the passage exactly.');
  if (pieces.length > 2)
    throw new Error(`old_text occurs ${pieces.length - 1} times. Include more of the lines around it.`);
  return pieces.join(inFileStyle(newText));
}
