import { deleteInputFormat, editInputFormat, writeInputFormat } from '#formats';
import type { AgentHost } from '../host.ts';
import { existingText } from './reading.ts';
import { inStyleOf, replacePassage } from './replace.ts';
import { agentTool, type PreparedCall } from './tool.ts';

const writeFile = agentTool('write_file', 'Creates a file, or replaces all of one.', writeInputFormat, (host, input) =>
  changing(host, input.path, input.content, async (path) =>
    host.workspace.write(path, inStyleOf(await host.workspace.read(path), input.content)),
  ),
);

const editFile = agentTool('edit_file', 'Replaces one passage of a file.', editInputFormat, (host, input) =>
  changing(host, input.path, input.new_text, async (path) => {
    const text = await existingText(host.workspace, path);
    await host.workspace.write(path, replacePassage(text, input.old_text, input.new_text, input.replace_all));
  }),
);

const deleteFile = agentTool('delete_file', 'Deletes one file.', deleteInputFormat, (host, input) =>
  changing(host, input.path, undefined, (path) => host.workspace.remove(path)),
);

export const WRITING_TOOLS = [editFile, writeFile, deleteFile];

/** @param content The text that is written. Without any, the file is deleted. */
function changing(
  host: AgentHost,
  given: string,
  content: string | undefined,
  change: (path: string) => Promise<void>,
): PreparedCall {
  const path = host.workspace.resolve(given);
  const deleted = content === undefined;
  return {
    action: { kind: 'write', path, content },
    activity: `Changing ${path}`,
    async run() {
      await change(path);
      host.report({ type: 'edited', path, deleted });
      return `${deleted ? 'Deleted' : 'Changed'} ${path}.`;
    },
  };
}
