import { basename, dirname, posix } from 'node:path';
import { deleteInputFormat, editInputFormat, writeInputFormat } from '#formats';
import { ELIDED } from '../conversation.ts';
import type { SessionHost, Workspace } from '../host.ts';
import { existingText } from './reading.ts';
import { inStyleOf, replacePassage } from './replace.ts';
import { agentTool, type PreparedCall } from './tool.ts';

const writeFile = agentTool('write_file', 'Creates a file, or replaces all of one.', writeInputFormat, (host, input) =>
  changing(host, input.path, input.content, async (path) => {
    const { workspace, seen } = host;
    const text = await workspace.read(path);
    if (text !== undefined && seen.has(path) && seen.get(path) !== text) {
      throw new Error(`${path} has changed since you read it, perhaps by the person. Read it again first.`);
    }
    await workspace.write(path, inStyleOf(text, input.content));
    seen.set(path, await workspace.read(path));
  }),
);

const editFile = agentTool('edit_file', 'Replaces one passage of a file.', editInputFormat, (host, input) =>
  changing(host, input.path, input.new_text, async (path) => {
    const { workspace, seen } = host;
    const text = await existingText(workspace, path);
    await workspace.write(path, replacePassage(text, input.old_text, input.new_text, input.replace_all));
    if (seen.get(path) === text) seen.set(path, await workspace.read(path));
  }),
);

const deleteFile = agentTool('delete_file', 'Deletes one file.', deleteInputFormat, (host, input) =>
  changing(host, input.path, undefined, (path) => host.workspace.remove(path)),
);

export const WRITING_TOOLS = [editFile, writeFile, deleteFile];

/** @param content The text that is written. Without any, the file is deleted. */
function changing(
  host: SessionHost,
  given: string,
  content: string | undefined,
  change: (path: string) => Promise<void>,
): PreparedCall {
  const deleted = content === undefined;
  const path = deleted ? entryNamed(host.workspace, given) : host.workspace.resolve(given);
  // Models copy what they see in their own earlier calls.
  if (content?.trim() === ELIDED) throw new Error('That is a note from RStack, not content. Send the real text.');
  return {
    action: { kind: 'write', path, content: content ?? 'Delete the file.' },
    activity: `Changing ${path}`,
    async run() {
      await change(path);
      host.report({ type: 'edited', path, deleted });
      return `${deleted ? 'Deleted' : 'Changed'} ${path}.`;
    },
  };
}

/** A link itself, where `resolve` would give what it leads to. */
function entryNamed(workspace: Workspace, given: string): string {
  const name = basename(given);
  return name === '..' ? workspace.resolve(given) : posix.join(workspace.resolve(dirname(given)), name);
}
